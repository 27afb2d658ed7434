; Which key does what. Letters are tiles, so during a game the commands are digits.

HINT_KEY   = '1'
MIX_KEY    = '2'
SWAP_KEY   = '3'
BEST_KEY   = '4'
PASS_KEY   = '5'
MOVES_KEY  = '6'
UNSEEN_KEY = '7'
SAVE_KEY   = '8'
END_KEY    = '9'
MORE_KEY   = '0'
UNDO_KEY   = '-'
ALL_KEY    = '*'

; Waits for a key, and jumps to its routine in the table at offset X.
;   Clobbers: what that routine does
obey_key:
        txa
        pha
        jsr get_key
        tay
        pla
        tax
        tya
        jmp dispatch

key_tables:
setup_keys:
        on_key ENTER, new_game
        on_key 'N', ask_names
        on_key 'L', load_game
        on_key 'Q', quit
        on_key TAP_SQUARE, tap_setting
        on_key OTHER_KEYS, change_setting
entry_keys:
        on_key TAP_SQUARE, tap_square
        on_key TAP_SLOT, tap_slot
        on_key ENTER, accept
        on_key BACKSPACE, erase
        on_key ESC, erase_all
        on_key ' ', turn_word
        on_key '?', lay_blank
        on_key ARROW_UP, move_up
        on_key ARROW_DOWN, move_down
        on_key ARROW_LEFT, move_left
        on_key ARROW_RIGHT, move_right
        on_key HINT_KEY, show_hint
        on_key MIX_KEY, mix
        on_key SWAP_KEY, offer_swap
        on_key BEST_KEY, review_turn
        on_key PASS_KEY, offer_pass
        on_key MOVES_KEY, moves_command
        on_key UNSEEN_KEY, show_unseen
        on_key SAVE_KEY, save_game
        on_key END_KEY, end_command
        on_key MORE_KEY, turn_bar
        on_key UNDO_KEY, offer_undo
        on_key OTHER_KEYS, type_letter
choosing_keys:
        on_key TAP_SLOT, choose_slot
        on_key BACKSPACE, put_last_back
        on_key ALL_KEY, choose_all
        on_key '?', choose_blank
        on_key OTHER_KEYS, choose_letter
ending_keys:
        on_key 'N', set_up
        on_key BEST_KEY, review_last_turn
        on_key MOVES_KEY, show_last_moves
        on_key 'Q', quit
        on_key OTHER_KEYS, do_nothing

; Asks the question at A (low) and Y.
;   Returns:  Z set for Y; clear for N, Backspace or ESC
;   Clobbers: A, X, Y
confirm:
        jsr tell
        lda #question_bar-bars
        jsr set_bar
@key:   jsr get_key
        cmp #'N'
        beq @done
        cmp #BACKSPACE
        beq @done
        cmp #ESC
        beq @done
        cmp #'Y'
        bne @key
@done:  cmp #'Y'
do_nothing:
        rts

; Turns key A into a LETTER.
;   Returns:  A; or C set if it is not one
;   Clobbers: nothing else
letter_of_key:
        sec
        sbc #'A'
        cmp #LETTERS
        bcs @done
        adc #1
@done:  rts
