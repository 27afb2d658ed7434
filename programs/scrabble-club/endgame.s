; The expert's play once the bag is empty.
;
; With two players, the other's rack is then no secret: it is all that is unseen. So
; each of the likeliest plays is tried on the board, with the best answer to it and
; the best play after that. Only the record is left alone, for a replay to undo it all.

PLIES = 3
FEW_RANKS = 2                   ; with a blank about, a search takes six times as long

; Ends with a jump to play_turn or pass_turn.
end_game_turn:
        lda players
        cmp #2
        beq @two
        with ending_merit, find_play
        jmp play_best
@two:   with ending_merit, rank_plays
        lda seat
        sta thinker
        lda #0
        sta best_outcome+1
        ldx #RANKING
        jsr has_play
        bne @try
        jmp pass_turn

        ; Play each candidate out, and undo it by a replay. Keep the best.
@try:   stx candidate
        jsr try_candidate
        lda best_outcome
        cmp merit
        lda best_outcome+1
        sbc merit+1
        bcs @undo
        copy_word merit, best_outcome
        lda candidate
        sta best_candidate
@undo:  jsr replay
        ldx candidate
        cpx #RANKS*PLAY_BYTES
        beq @play
        lda unplayed            ; blanks
        beq @next
        cpx #FEW_RANKS*PLAY_BYTES
        beq @play
@next:  forward #PLAY_BYTES
        jsr has_play
        bne @try
@play:  jsr load_rack
        ldx best_candidate
        jsr take_play
        jmp play_turn

; Plays on from `candidate`, and sees how the thinker stands.
;   Returns:  merit
;   Clobbers: A, X, Y, and all that a replay works out
try_candidate:
        ; Put the opponent's tiles in other_rack, and take up the thinker's.
        jsr next_seat
        jsr load_rack
        jsr change_racks
        jsr next_seat
        jsr load_rack
        lda #PLIES
        sta plies
        ldx candidate

        ; Make the play, and change sides. Until someone goes out or the plies
        ; are used up, find that side's best play and go round again.
@play:  jsr take_play
        jsr find_squares
        lda first_square
        sta cursor
        lda seat
        pha
        lda heading
        jsr make_play
        jsr change_racks
        pla
        tax
        lda held,x
        beq @gone_out
@next:  dec plies
        beq @stand
        with ending_merit, find_play
        ldx #0
        jsr has_play
        bne @play
        jsr next_seat
        jsr change_racks
        jmp @next

@gone_out:
        inc plies               ; as a mark

        ; The outcome is the thinker's lead, allowing for the tiles left over.
@stand: point merit, PAR
        jsr @add_player
        jsr next_seat
        jsr change_racks

; Counts the player whose turn it is for the thinker, or against.
@add_player:
        jsr count_rack
        jsr value_of_count
        ldx plies
        beq @once
        asl a                   ; lost by one, and won by the other
@once:  sta value
        ldx seat
        sec
        lda score,x
        sbc value
        tay
        lda score+1,x
        sbc #0
        sta value
        cpx thinker
        beq @add
        eor #$FF                ; one short of the negative, for every candidate alike
        sta value
        tya
        eor #$FF
        tay
@add:   tya
        jsr raise_merit
        lda merit+1
        clc
        adc value
        sta merit+1
        rts

; Changes `rack` for `other_rack`, and drops the tiles that were picked.
;   Clobbers: A, X, Y
change_racks:
        ldx #RACK_TILES-1
@slot:  lda rack,x
        cmp #PICKED
        bcc @kept
        lda #0
@kept:  ldy other_rack,x
        sta other_rack,x
        sty rack,x
        dex
        bpl @slot
        rts
