; What else a person can do in a turn. Each is a key's routine: it returns, having
; clobbered A, X and Y, or jumps back to `enter`.

; Shows the other buttons.
turn_bar:
        lda bar
        cmp #more_bar-bars
        beq back_to_entry
        lda #more_bar-bars
        jmp set_bar

; Shuffles the rack.
mix:    jsr shuffle_rack
        jmp show_entry

; Asks, and then gives the turn up.
offer_pass:
        with pass_question, confirm
        bne back_to_entry
        jsr lift_tiles
        jmp pass_turn

end_command:
        jsr offer_to_end
back_to_entry:
        jmp enter

; Asks before ending the game early. Returns if the answer is no.
;   Clobbers: A, X, Y
offer_to_end:
        with end_question, confirm
        bne @no
        lda #0
        jmp game_over
@no:    rts

; In a real game, takes the last move off the log.
offer_undo:
        bit real_game
        bpl @no
        lda log_length
        beq @no
        with undo_question, confirm
        bne back_to_entry
        lda news_at
        sta log_length
        jsr replay
        jsr draw_scores
        jmp turn
@no:    rts

; Has tiles chosen, and swaps them. In a real game it only asks.
offer_swap:
        lda bag
        cmp #RACK_TILES
        bcs @may
        leave_with bag_low_text, tell
@may:   lda #NO_FOCUS
        sta focus
        bit real_game
        bpl @choose
        with swap_question, confirm
        bne back_to_entry
        jsr put_all_back
        jsr lift_tiles
        jmp swap_turn
@choose:
        jsr lift_tiles
        with swap_prompt, tell
        lda #swapping_bar-bars
        jsr set_bar
@key:   jsr choose_tiles
        bcs @cancel
        lda chosen
        beq @key
        jmp swap_turn
@cancel:
        jmp enter_afresh

; ---- Choosing tiles that are not to be laid

; Obeys one key, which may be ENTER or ESC.
;   Returns:  A = that, with C set for ESC; or A = 0 and C clear for any other
;   Clobbers: X, Y
choose_tile:
        jsr get_key
        cmp #ESC
        beq @done
        cmp #ENTER
        beq @entered
        ldx #choosing_keys-key_tables
        jsr dispatch
        jsr draw_tray
        lda #0
@entered:
        clc
@done:  rts

; Obeys keys until one of those two.
;   Returns:  C set for ESC
;   Clobbers: A, X, Y
choose_tiles:
        jsr choose_tile
        tax
        beq choose_tiles
        rts

; Each is the routine of one of choosing_keys, and changes the selection.
choose_slot:
        ldx tapped
        jmp toggle_slot

choose_all:
        bit real_game
        bmi @done
        jmp pick_all
@done:  rts

choose_blank:
        lda #BLANK
        jmp pick_tile

choose_letter:
        jsr letter_of_key
        bcs @done
        jmp pick_tile
@done:  rts
