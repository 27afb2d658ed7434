; Setting up a game.

; Takes the machine over from the monitor.
start:  ldx #$FF
        txs
        jsr INIT1               ; idle ports and binary mode
        lda #0
        ldx #end_of_zero_page
@clear: dex
        sta 0,x
        bne @clear
        jsr stop_listening
        jsr clear_game
        jsr clear_lines
        jsr draw_everything
        lda TIMRDT              ; some luck even if the answers are typed ahead
        eor seed
        sta seed

; Asks who is playing, deals, and goes on to the first turn.
new_game:
        jsr clear_game
        jsr draw_game
        with key_text, set_panel
        with welcome_text, set_commands

; Each question takes ENTER for its usual answer, and Backspace starts again.
ask_bag:
        with bag_question, tell
        with bag_answers, set_keys
@key:   jsr get_key
        cmp #ENTER
        beq ask_players
        cmp #'N'
        beq ask_players
        cmp #'Y'
        bne @key
        dec real_game

ask_players:
        with players_question, tell
        with players_answers, set_keys
        with go_back_text, set_commands
@key:   jsr get_setup_key
        cmp #ENTER
        bne @digit
        lda #'2'
@digit: sec
        sbc #'1'
        cmp #MAX_PLAYERS
        bcs @key
        tax
        lda seat_ends,x
        sta seats_end
        jsr draw_game

ask_kinds:
        jsr draw_arrows
        with kind_question, tell
        with kind_answers, set_keys
@key:   jsr get_setup_key
        ldy #EASY
@match: cmp kind_keys,y
        beq @chosen
        dey
        bpl @match
        cmp #ENTER
        bne @key
        ldy #PERSON
        lda seat
        beq @chosen
        ldy #EASY
@chosen:
        ldx seat
        tya
        sta kind,x
        bne @draw
        inc people
@draw:  jsr draw_player
        jsr next_seat
        bne ask_kinds

deal:   jsr load_rack
        jsr refill_rack
        jsr next_seat
        bne deal
        jsr draw_bag
        jmp turn

; An empty board, a full bag and no players.
;   Clobbers: A, X, Y
clear_game:
        ldx #0
@square:
        lda #0
        sta game,x
        sta fresh,x
        lda premiums,x
        and #EDGE
        sta board,x
        inx
        bne @square
        stx can_take_back
        stx focus
        stx rack_items
        ldx #DOWN-1
        lda #EDGE
@apron: sta apron,x
        dex
        bpl @apron
        ldx #LETTERS
@pool:  lda distribution,x
        sta pool,x
        dex
        bpl @pool
        lda #TILES
        sta bag
        lda #CENTRE
        sta cursor
        lda #0
@seat:  tax
        lda #MARKER
        sta seat_rack,x
        inc seat_rack+rack_items-rack,x
        txa
        clc
        adc #SEAT_BYTES
        cmp #MAX_PLAYERS*SEAT_BYTES
        bne @seat
        rts

; get_key, but Backspace leaves for the first question.
;   Returns:  A, as get_key
;   Clobbers: Y
get_setup_key:
        jsr get_key
        cmp #BACKSPACE
        bne @done
        pla
        pla
        jmp new_game
@done:  rts

kind_keys:
        .byte "PCE"             ; PERSON, COMPUTER, EASY
seat_ends:
        .byte SEAT_BYTES, 2*SEAT_BYTES, 3*SEAT_BYTES, 4*SEAT_BYTES
