; Saving and loading a game: its `record`, as far as the log goes, and a CRC.
;
; DUMPT and LOADT end in the monitor, where a player with only a mouse would be
; stranded. So we write the record with the routines that DUMPT uses, and leave the
; loader as soon as it has brought all the bytes.

VERSION        = 1
FIRST_ID       = $C1            ; of the places on the tape
PLACES         = 6
CRC_POLYNOMIAL = $1021

LEADER      = 100
SYN         = $16
EOT         = $04
TAPE_OUTPUT = $BF               ; for PBDD
CMP_OP      = $CD               ; absolute

heading_bytes:
        .byte "CLUB", VERSION

; Asks for a place on the tape, writes the record there, and goes back to the
; turn.
save_game:
        with save_question, ask_place
        bcc @save
        jmp enter
@save:  with saving_text, tell
        ldx #log_length-signature-1
@sign:  lda heading_bytes,x
        sta signature,x
        dex
        bpl @sign
        jsr sum_record
        ldx log_length
        lda crc+1
        sta log,x
        lda crc
        sta log+1,x
        jsr write_record
        jsr INIT1
        jsr stop_listening
        with saved_text, tell
        lda #back_bar-bars
        jsr set_bar
        jsr get_key
        jmp enter

; Writes the record as DUMPT would.
;   Clobbers: A, X, Y, the ports
write_record:
        lda #TAPE_OUTPUT
        sta PBDD
        sta CLK1T               ; each tone waits for the timer
        jsr CLRCHKT
        ldx #LEADER
@leader:
        lda #SYN
        jsr OUTCHT
        dex
        bne @leader
        lda #'*'
        jsr OUTCHT
        lda ID
        jsr OUTBT
        lda #<record
        sta tape
        jsr OUTBTC
        lda #>record
        sta tape+1
        jsr OUTBTC
@byte:  ldy #0
        lda (tape),y
        jsr OUTBTC
        jsr next_byte
        bne @byte
        lda #'/'
        jsr OUTCHT
        lda CHKL
        jsr OUTBT
        lda CHKH
        jsr OUTBT
        lda #EOT
        jsr OUTCHT
        lda #EOT
        jmp OUTCHT

; Steps `tape` on.
;   Returns:  Z set if that is past the CRC
;   Clobbers: A, Y
next_byte:
        inc tape
        bne @compare
        inc tape+1
@compare:
        sec
        lda tape
        sbc log_length
        tay
        lda tape+1
        sbc #0
        cmp #>(log+2)
        bne @done
        cpy #<(log+2)
@done:  rts

; LOADT would store a record wherever the record says, and one that is not a game might
; land on this program. So the loader gets a stub of ours, in which that address does
; no harm.
load_game:
        with load_question, ask_place
        bcc @load
        jmp back_to_form
@load:  with loading_text, tell
        lda #$80
        sta is_loading
        sta signature
        point tape, record
        jsr CLRCHKT
        ldx #@end-@stub
@copy:  lda @stub-1,x
        sta VEB-1,x
        dex
        bne @copy
        jmp LOADSYNC

@stub:  .byte CMP_OP, 0, 0      ; the loader keeps its address here
        jmp keep_byte
@end:

; Keeps byte A from the tape, and goes back into the loader if more are to come.
keep_byte:
        ldy #0
        sta (tape),y
        jsr next_byte
        beq @whole
        jmp LOADNEXT
@whole: jsr take_over
        ldx #log_length-signature-1
@sign:  lda signature,x
        cmp heading_bytes,x
        bne go_on
        dex
        bpl @sign
        jsr sum_record
        ldx log_length
        lda log,x
        cmp crc+1
        bne go_on
        lda log+1,x
        cmp crc
        bne go_on
        asl is_loading

; Goes on with the game in the record, unless it is half loaded or makes no sense.
go_on:  bit is_loading
        bmi @refuse
        jsr check_record
        bcs @refuse
        jmp open_game
@refuse:
        jsr usual_players
        leave_with not_loaded_text, set_up_saying

; Asks the question at A (low) and Y, for one of the places on the tape.
;   Returns:  ID; or C set if ESC called it off
;   Clobbers: A, X, Y
ask_place:
        jsr tell
        lda #places_bar-bars
        jsr set_bar
@key:   jsr get_key
        cmp #ESC
        beq @done
        sec
        sbc #'1'
        cmp #PLACES
        bcs @key
        adc #FIRST_ID
        sta ID
@done:  rts

; Works out the CRC of the record up to the log's end: high bits first, from FFFF.
;   Returns:  crc
;   Clobbers: A, X, Y, tape
sum_record:
        point crc, $FFFF
        point tape, record+2    ; next_byte stops two bytes late
        point vector, record
@byte:  ldy #0
        lda (vector),y
        eor crc+1
        ldx #8
@bit:   asl crc
        rol a
        bcc @next
        eor #>CRC_POLYNOMIAL
        pha
        lda crc
        eor #<CRC_POLYNOMIAL
        sta crc
        pla
@next:  dex
        bne @bit
        sta crc+1
        inc vector
        bne @stepped
        inc vector+1
@stepped:
        jsr next_byte
        bne @byte
        rts

; Replays the record, and checks that it could have come of a game.
;   Returns:  C set if not
;   Clobbers: A, X, Y
check_record:
        lda real_game
        ora strict
        asl a
        bne @refuse
        lda kind
        cmp #NOBODY
        beq @refuse
        ldx #0
@player:
        jsr check_player
        bcs @refuse
        each_seat @player
        jsr replay
        bcs @refuse
        ldx #0
@rack:  jsr check_rack
        bcs @refuse
        each_seat @rack
        lda bag
        pha
        jsr count_pool
        pla
        sta bag
        ldx #LETTERS
@face:  lda pool,x
        bmi @refuse
        dex
        bpl @face
        clc
        rts
@refuse:
        sec
        rts

; Each checks part of seat X: its kind and name, or its rack.
;   Returns:  C set if it is wrong
;   Clobbers: A, Y
check_player:
        lda kind,x
        cmp #NOBODY+1
        bcs @done
        and #NOBODY-1
        beq @name
        bit real_game
        bmi wrong_seat
@name:  lda name+NAME_LENGTH,x
        bne wrong_seat
        txa
        tay
@letter:
        lda name,y
        clc
        beq @done
        iny
        and #<~('a'-'A')
        jsr letter_of_key
        bcc @letter
@done:  rts

check_rack:
        lda held,x
        bit real_game
        bpl @count
        lda #0
@count: sta value
        txa
        tay
@slot:  lda seat_rack,y
        beq @next
        dec value
        cmp #BLANK
        beq @next
        cmp #LETTERS+1
        bcs wrong_seat
@next:  iny
        tya
        and #SEAT_BYTES-1
        cmp #RACK_TILES
        bne @slot
        lda value
        cmp #1
        rts
wrong_seat:
        sec
        rts
