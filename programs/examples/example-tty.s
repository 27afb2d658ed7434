; Talking on the teletype
;
; Type your name and press RETURN. The KIM-1 greets you, and
; spells the name backwards.
;
; The monitor's GETCH waits for a character, and OUTCH prints
; one. Both keep X, so X is the index here. The board itself
; echoes what you type.
;
; Try this:
; - Change the greeting's words.
; - See the letters' codes: in backwards, call PRTBYT in
;   place of OUTCH.
; - Make LONGEST 1, and it answers your first key.

        .include "kim1.inc"

LONGEST = 32                    ; characters in a name
RETURN  = $0D

length = $00
name   = $01                    ; LONGEST bytes

        .org $0200

start:  cld                     ; in decimal mode the bits would be too short
ask:    jsr CRLF
        ldx #question - texts
        jsr print
        jsr read_name
        cpx #0
        beq ask
        stx length

        jsr CRLF
        ldx #greeting - texts
        jsr print
        ldx #0
forwards:
        lda name,x
        jsr OUTCH
        inx
        cpx length
        bne forwards

        ldx #remark - texts
        jsr print
        ldx length
backwards:
        lda name-1,x
        jsr OUTCH
        dex
        bne backwards
        jsr CRLF
        jmp ask

; read_name: reads until RETURN, or until there is no more room.
;   Returns   the characters in name; X = how many
;   Clobbers  A, Y
read_name:
        ldx #0
@key:   jsr GETCH
        cmp #RETURN
        beq @done
        cmp #' '
        bcc @key                ; other control characters are left out
        sta name,x
        inx
        cpx #LONGEST
        bne @key
@done:  rts

; print: prints one of the texts.
;   Takes     X = how far into the texts it begins
;   Clobbers  A, X, Y
print:  lda texts,x
        beq @done
        jsr OUTCH
        inx
        jmp print
@done:  rts

; Each ends with a 0. Together they may have 256 bytes.
texts:
question: .byte "WHAT IS YOUR NAME? ", 0
greeting: .byte "HELLO, ", 0
remark:   .byte "! BACKWARDS YOU ARE ", 0
