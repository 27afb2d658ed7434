; Saving and loading a game.
;
; The monitor's cassette routines end in the monitor, with 0000 as the open
; address, so we leave a way back there and the player has only to type G.
;
; After a bad load the open address is FFFF. The ROM's last byte is 1C, which
; as an opcode does nothing but pass over two more: those at 0000. So the way
; back begins with some CLDs, and G works then too, or after a stray RETURN.

WAY_BACK = $00
PADDING  = 6                    ; CLDs before its JMP

CLD_OP   = $D8
JMP_OP   = $4C
CMP_OP   = $CD                  ; absolute

        .include "shared/record.inc"

VERSION     = 1
record_crc  = record_more
RECORD_SIZE = record_crc+2-record

heading:
        .byte "CRYP", VERSION
heading_end:

; Fills in the record, and has the monitor write it. G comes back to `saved`.
save:   jsr ask_id
        bcc @fill
        jmp turn

@fill:  ldx #heading_end-heading-1
@heading:
        lda heading,x
        sta record,x
        dex
        bpl @heading
        puzzle_to_record
        ldx #record_crc-record
        jsr sum_record
        lda crc+1
        sta record_crc
        lda crc
        sta record_crc+1

        lda #<record
        sta SAL
        lda #<(record+RECORD_SIZE)
        sta EAL
        lda #>record
        sta SAH
        sta EAH
        lda #<saved
        ldy #>saved
        jsr leave_way_back
        jmp DUMPT

saved:  jsr take_over
        jsr print
        .byte LF, "THE GAME WENT TO TAPE WITH ID ", 0
        lda tape_id
        jsr PRTBYT
        jmp turn

; LOADT would store a record wherever the record says, and one that is not a
; game might land on this program. So the loader gets a stub of ours, in which
; the record's address does no harm, and which hands each byte to receive.
load:   jsr ask_id
        bcc @listen
        jmp ask_load

@listen:
        jsr print
        .byte LF, "IF THE TAPE RUNS OUT: RS, RUBOUT, THEN G.", 0
        lda #<loaded
        ldy #>loaded
        jsr leave_way_back
        jsr INTVEB              ; clears the monitor's sum, and A
        sta received
        ldx #stub_end-stub
@stub:  lda stub-1,x
        sta VEB-1,x
        dex
        bne @stub
        jmp LOADSYNC

stub:   .byte CMP_OP, 0, 0      ; the loader keeps its address here
        jmp receive
stub_end:

; Keeps a byte from the tape, and goes back into the loader.
;   Takes:    A = the byte; received
;   Returns:  record; received, which stops one beyond a record's size
;   Clobbers: kept_x
receive:
        stx kept_x
        ldx received
        cpx #RECORD_SIZE+1
        beq @full
        sta record,x
        inc received
@full:  ldx kept_x
        jmp LOADNEXT

; G comes back here, to check the record's heading, size, CRC and length.
loaded: jsr take_over
        lda received
        bne @found
        jsr print
        .byte LF, "NO GAME WITH THAT ID WAS FOUND.", 0
        jmp ask_load

@found: ldx #heading_end-heading-1
@heading:
        lda record,x
        cmp heading,x
        bne @foreign
        dex
        bpl @heading
        ldx received
        cpx #RECORD_SIZE
        bne @damaged
        jsr sum_record          ; a record with its own CRC after it sums to zero
        lda crc
        ora crc+1
        bne @damaged
        ldx record_length
        dex
        cpx #LONGEST
        bcc restore
@damaged:
        jsr print
        .byte LF, "THAT SAVED GAME IS DAMAGED.", 0
        jmp ask_load
@foreign:
        jsr print
        .byte LF, "THAT RECORD IS DAMAGED, OR NO GAME THAT THIS VERSION KNOWS.", 0
        jmp ask_load

restore:
        record_to_puzzle
        jmp turn

; Asks for one or two hex digits and RETURN, until they make an ID. To the
; loader 00 and FF are not IDs, but mean any record.
;   Takes:    nothing
;   Returns:  C clear with tape_id and ID, or C set if ESC called it off
;   Clobbers: A, X, Y, INL, INH
ask_id: jsr print
        .byte LF, "START THE TAPE. TYPE AN ID (1 TO FE), THEN RETURN: ", 0
        ldx #0                  ; digits so far
        stx INL
@key:   jsr get_key
        cmp #ESC
        beq @done               ; with C set
        cmp #CR
        beq @entered
        inx
        cpx #3
        beq ask_id
        cmp #'9'+1              ; PACK would take those between '9' and 'A'
        bcc @pack
        cmp #'A'
        bcc ask_id
@pack:  jsr PACK
        cmp #0                  ; it leaves other characters in A
        beq @key
@again: jmp ask_id
@entered:
        lda INL
        beq @again
        cmp #$FF
        beq @again              ; or else C is clear
        sta tape_id
        sta ID
@done:  rts

; Has the monitor's next G go to an address, even after RS, and tells the player.
;   Takes:    A = its low byte; Y = its high
;   Returns:  WAY_BACK, POINTL, POINTH
;   Clobbers: A, X, Y
leave_way_back:
        sta WAY_BACK+PADDING+1
        sty WAY_BACK+PADDING+2
        lda #JMP_OP
        sta WAY_BACK+PADDING
        lda #CLD_OP
        ldx #PADDING
@pad:   dex
        sta WAY_BACK,x
        bne @pad
        stx POINTL
        stx POINTH
        jsr print
        .byte LF, "WHEN THE MONITOR PRINTS KIM, TYPE G.", LF, 0
        rts

; Works out the CRC of the record's first bytes: high bits first, from FFFF.
;   Takes:    X = how many; record
;   Returns:  crc
;   Clobbers: A, X, Y, kept_x
sum_record:
        stx kept_x
        ldx #$FF
        stx crc
        stx crc+1
        inx
sum_byte:
        lda record,x
        add_to_crc
        inx
        cpx kept_x
        bne sum_byte
        rts
