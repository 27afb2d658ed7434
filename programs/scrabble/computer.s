; The computer's turn.

MAX_IDLE = 12                   ; turns without a play, after which exchanging is no use
PAUSE    = 255                  ; for a watcher, in await_key_briefly's units

; Ends with a jump to play_turn, exchange_turn or pass_turn.
computer_turn:
        bit real_game
        bpl @dealt
        jsr ask_for_rack
        jmp @think
@dealt: lda people
        bne @think
        jsr let_watcher_in
@think: with no_text, set_keys
        with no_text, set_commands
        with thinking_text, tell
        jsr select_none
        jsr find_best_play
        lda best+placed-word
        beq no_play

        ; Make the best play the one in hand, and select its new tiles.
        ldx #points+1-word
@copy:  lda best,x
        sta word,x
        dex
        bpl @copy
@pick:  inx
        cpx length
        beq @play
        lda word,x
        cmp #OLD
        bcs @pick
        cmp #BLANK
        bcc @tile
        lda #BLANK
@tile:  stx offset
        jsr pick_tile
        ldx offset
        bpl @pick               ; always
@play:  jsr show_play
        jmp play_turn

; With no play, exchanges the whole rack if that is allowed and may help.
no_play:
        lda bag
        cmp #RACK_TILES
        bcc @pass
        lda idle_turns
        cmp #MAX_IDLE
        bcs @pass
        jsr select_all
        jmp exchange_turn
@pass:  jmp pass_turn

; In a real game, has someone type the tiles that were drawn for the computer.
;   Clobbers: A, X, Y
ask_for_rack:
        lda #NO_FOCUS
        sta focus
        jsr select_all
        jsr show_typing_commands
        with computer_rack_prompt, type_tiles
        cmp #ENTER
        beq @count
        jsr typing_command
        jmp ask_for_rack
@count: ldx seat
        lda held,x
        cmp rack_items          ; which counts the marker too
        bcs ask_for_rack
        rts

; When only computers play, waits a moment for a key that would end the game.
;   Clobbers: A, X, Y
let_watcher_in:
        jsr draw_rack
        with watching_text, tell
        with no_text, set_keys
        with no_text, set_commands
        jsr listen
        ldy #PAUSE
        jsr await_key_briefly
        bcs @none
        jsr take_key
        cmp #'*'
        bne @done
        jmp offer_to_end
@none:  jmp stop_listening
@done:  rts
