; Setting up, and taking turns.

start:  ldx #$FF
        txs
        jsr INIT1               ; idle ports and binary mode
        jsr stop_listening
        jsr clear_game
        jsr clear_lines
        jsr draw_everything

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

; A turn begins. It ends with a jump to one of the three routines below.
turn:   ldx #$FF
        txs
        with key_text, set_panel
        jsr draw_arrows
        jsr load_rack
        ldx seat
        lda kind,x
        beq @person
        jmp computer_turn
@person:
        jmp person_turn

; Makes the play in hand, whose tiles are in `fresh` and selected on the rack.
play_turn:
        jsr remember_turn
        ldx #SQUARES
@tile:  lda fresh-1,x
        beq @next
        sta board-1,x
@next:  dex
        bne @tile
        jsr spell_main_word
        lda #PLAYED
        jsr score_points
        jsr drop_selection
        jsr refill_rack
        lda #0
        sta passes
        sta idle_turns
        beq end_turn            ; always

; Swaps the selection for tiles from the bag.
exchange_turn:
        jsr remember_turn
        jsr exchange_selection
        lda #0
        sta passes
        lda #EXCHANGED
        bne idle_turn           ; always

pass_turn:
        jsr remember_turn
        inc passes
        lda #PASSED
idle_turn:
        ldx seat
        sta news,x
        inc idle_turns

end_turn:
        lda #NO_FOCUS
        sta focus
        jsr select_none
        ldx seat
        bit real_game
        bpl @store
        lda kind,x
        bne @store
        jsr forget_rack         ; a person types only the tiles that matter, each turn
@store: jsr store_rack
        jsr draw_board
        ldx seat
        jsr draw_player
        jsr draw_bag
        jsr draw_open_rack
        ldx seat
        lda held,x
        beq @over
        lda passes
        cmp #MAX_PASSES
        beq @over
        jsr next_seat
        jmp turn
@over:  jmp game_over

; Asks before ending the game early. Returns if the answer is no.
offer_to_end:
        with end_question, confirm
        bne @no
        jsr store_rack
        jmp game_over
@no:    rts

; Keeps the state of the game for take_back_turn.
;   Clobbers: A, X, Y
remember_turn:
        jsr store_rack
        ldx #0
@copy:  lda game,x
        sta last_turn,x
        lda board,x
        sta last_turn+$100,x
        inx
        bne @copy
        lda real_game
        sta can_take_back
        rts

; In a real game, offers to undo the last turn. Returns if that is not done.
take_back_turn:
        bit can_take_back
        bpl @no
        with take_back_question, confirm
        bne @no
        ldx #0
        stx can_take_back
@copy:  lda last_turn,x
        sta game,x
        lda last_turn+$100,x
        sta board,x
        inx
        bne @copy
        jsr clear_fresh
        jsr load_rack
        jsr draw_game
        jmp turn
@no:    rts

; Adds to the player's score, and makes news of it.
;   Takes:    A, the kind of news; points, signed; spelling
;   Clobbers: A, X, Y
score_points:
        ldx seat
        sta news,x
        clc
        lda points
        sta news_points,x
        adc score,x
        sta score,x
        lda points+1
        sta news_points+1,x
        adc score+1,x
        sta score+1,x
        ldy #0
@copy:  lda spelling,y
        sta news_word,x
        inx
        iny
        cpy #SIZE+1
        bne @copy
        rts

; Moves `seat` on to the next player.
;   Returns:  X = seat; Z set if that is the first
;   Clobbers: A
next_seat:
        lda seat
        clc
        adc #SEAT_BYTES
        cmp seats_end
        bcc @store
        lda #0
@store: sta seat
        tax
        rts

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
