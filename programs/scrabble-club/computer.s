; The computer's turn.

MAX_IDLE     = 12               ; turns without a play, after which swapping is no use
LEAST_TARGET = 6                ; the easy computer aims at this, or up to 15 more
PAUSE        = 128              ; for a watcher, in await_character's units

; Ends with a jump to play_turn, swap_turn or pass_turn.
computer_turn:
        lda people
        bne @think
        jsr let_watcher_in
@think: with thinking_text, tell
        jsr use_all_words
        ldx seat
        lda kind,x
        cmp #MEDIUM
        bcc easy_turn
        bne expert_turn
        with score_merit, find_play ; MEDIUM: the highest score

; Makes the play in `best`. With none, swaps every tile if that may help.
play_best:
        ldx #0
        jsr has_play
        beq @stuck
        jsr take_play
        jmp play_turn
@stuck: jsr may_swap
        bcc @pass
        jsr pick_all
        jmp swap_turn
@pass:  jmp pass_turn

; The easy computer knows fewer words, and aims at a score drawn by lot.
easy_turn:
        jsr random
        and #15
        clc
        adc #LEAST_TARGET
        sta target
        jsr use_easy_words
        with easy_merit, find_play
        jmp play_best

; The expert adds to a play's score the worth of the tiles that it keeps. A swap
; is weighed likewise, as a play that scores nothing.
expert_turn:
        lda bag
        bne @drawing
        jmp end_game_turn
@drawing:
        jsr weigh_keeping
        with expert_merit, find_play
        jsr may_swap
        bcc play_best
        lda best_merit
        cmp swap_merit
        lda best_merit+1
        sbc swap_merit+1
        bcs play_best

        ; The swap is better. Pick every tile but those of best_kept.
        ldy face_count
@face:  dey
        bmi @swap
        sty index
@tile:  ldy index
        ldx faces,y
        lda count,x
        cmp best_kept,y
        beq @face
        dec count,x
        txa
        bne @pick
        lda #BLANK
@pick:  jsr pick_tile
        bcc @tile               ; always
@swap:  jmp swap_turn

; Weighs every choice of tiles that could be kept. It counts down through them like
; an odometer, with a wheel for each of `faces`: how many of that letter are kept.
;   Returns:  best_kept and swap_merit, for the best; ceilings, for each size of play
;   Clobbers: A, X, Y, the play in hand
weigh_keeping:
        jsr count_rack
        lda #0
        sta swap_merit+1
        sta points
        sta points+1
        sta placed
        ldx #2*RACK_TILES
@clear: sta ceilings+1,x
        dex
        bpl @clear
        ldy face_count
@note:  ldx faces-1,y
        lda count,x
        sta all_kept-1,y
        dey
        bne @note

        ; A wheel at 0 goes back to full, and borrows from the next.
@wheel: ldx faces,y
        lda count,x
        bne @drop
        lda placed
        sec
        sbc all_kept,y
        sta placed
        lda all_kept,y
        sta count,x
        iny
        cpy face_count
        bne @wheel
        rts

        ; Keep one tile fewer. Note the result if it is the best for this many
        ; tiles given up, and again if it is the best of all.
@drop:  dec count,x
        inc placed
        jsr keeping_merit
        lda placed
        asl a
        tax
        lda ceilings,x
        cmp merit
        lda ceilings+1,x
        sbc merit+1
        bcs @next
        lda merit
        sta ceilings,x
        lda merit+1
        sta ceilings+1,x
        lda swap_merit
        cmp merit
        lda swap_merit+1
        sbc merit+1
        bcs @next
        copy_word merit, swap_merit
        ldy face_count
@keep:  ldx faces-1,y
        lda count,x
        sta best_kept-1,y
        dey
        bne @keep
@next:  ldy #0
        beq @wheel              ; always

; Whether a swap is allowed, and might lead anywhere.
;   Returns:  C set if so
;   Clobbers: Y
may_swap:
        ldy #MAX_IDLE-1
        cpy idle_turns
        bcc @done
        ldy bag
        cpy #RACK_TILES
@done:  rts

; When only computers play, shows the rack and waits a moment for a key.
;   Clobbers: A, X, Y
let_watcher_in:
        lda #RACK_TRAY
        jsr set_tray
        lda #watching_bar-bars
        jsr set_bar
        ldy #PAUSE
        jsr get_key_briefly
        cmp #END_KEY
        bne @done
        jsr offer_to_end
        jmp let_watcher_in
@done:  rts
