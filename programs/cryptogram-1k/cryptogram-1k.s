; Cryptogram for the teletype of a stock KIM-1: the puzzle without the table,
; the menu or the cassette. After the Atari game of Ronald and Lynn Marcuse.
;
; A puzzle is the plain `phrase` and two tables: `key` gives each letter's code
; letter, and `guesses` gives the player's value for each code letter. The coded
; text is never stored. It is looked up as it is printed, and printing the
; translation counts the wrong letters, so no other test for a win is needed.
;
; The main loop, at `turn`, prints both rows and changes one entry of `guesses`.
; To fit in 512 bytes, the built-in phrases are packed five bits to a letter.
; Read ../cryptogram/puzzle.s next: it makes the key and prints the rows.

        .include "kim1.inc"
        .include "../cryptogram/puzzle.inc"

GIVE_UP = '?'

        .org $0200

start:  cld                     ; decimal mode would spoil the teletype's timing

new_game:
        ldx #ask_skill-messages
again:  jsr choose
        sta skill
        ldx #ask_players-messages
        jsr choose
        lsr a                   ; '1' is odd
        bcs next_phrase

; Takes a phrase from the other player. RETURN ends it, and any other control
; key takes back a character.
type_phrase:
        ldx #ask_phrase-messages
        jsr say
        tax
@key:   jsr read_key
        cmp #' '
        bcc @control
        cpx #LONGEST
        beq @key
        sta phrase,x
        inx
        bne @key                ; always
@control:
        stx to
        dex
        bmi type_phrase
        cmp #CR
        bne @key
        ldx #LONGEST+2          ; RETURN fed no line, so this prints over it
@hide:  lda #'#'
        jsr OUTCH
        dex
        bne @hide
        beq begin               ; always

; Unpacks the next built-in phrase. Its offset is kept in the LDY's own operand.
next_phrase:
        ldy #0
        cpy #phrases_end-phrases
        bcc @first
        ldy #0
@first: ldx #0
        stx bits

        ; Shift five bits into A, fetching a byte whenever `bits` runs out.
@code:  lda #$100 >> CODE_BITS  ; this 1 falls out when the code is in
@bit:   asl bits
        bne @take               ; else that was the 1 that marks the end
        pha
        lda phrases,y
        iny
        sec
        rol a
        sta bits
        pla
@take:  rol a
        bcc @bit

        ; Code 0 ends the phrase, 1 to 26 are the letters, and 27 is a space.
        beq @end                ; END_CODE
        ora #'@'
        cmp #'@'+SPACE_CODE
        bne @keep
        lda #' '
@keep:  sta phrase,x
        inx
        bne @code               ; always
@end:   stx to
        sty next_phrase+1
        jsr random              ; pass over a few, so that the order varies
        bmi next_phrase

begin:  jsr make_key

; The main loop. Shows the puzzle, which is solved if no letter comes out wrong.
turn:   jsr CRLF
        inx                     ; CRLF left it at -1
        stx from
        stx wrong
        jsr show_line
        ldx #solved-messages
        lda wrong
        beq @over

        ; Take a code letter into X. Any other key but ? shows the puzzle again.
        ldx #prompt-messages
        jsr say
        jsr read_key
        cmp #GIVE_UP
        beq @give_up
        tax
        jsr is_letter
        bcs turn

        ; Take its value into Y, and enter that in the table.
        lda #'='
        jsr OUTCH
        jsr read_key
        jsr is_letter
        bcc @set
        ldy #UNSOLVED           ; a space, or whatever else is no letter
@set:   sty guesses,x
        jmp turn

@give_up:
        lda #PLAIN
        jsr show_row
        ldx #ask_skill-messages
@over:  jmp again

; Asks a question, and waits for 1 or 2.
;   Takes:    X = its offset in messages
;   Returns:  A = '1' or '2'
;   Clobbers: X, Y
choose: jsr say
        ldx #one_or_two-messages
        jsr say
@key:   jsr read_key
        cmp #'1'
        bcc @key
        cmp #'2'+1
        bcs @key
        rts

; Prints a message. The entry is at say.
;   Takes:    X = its offset in messages
;   Returns:  A = 0
;   Clobbers: X, Y
say_more:
        jsr OUTCH
        inx
say:    lda messages,x
        bne say_more
        rts

; A message without a zero runs on into the next.
messages:
solved:      .byte CR, LF, "SOLVED!"
ask_skill:   .byte CR, LF, "SKILL", 0
ask_players: .byte CR, LF, "PLAYERS", 0
one_or_two:  .byte " 1/2? ", 0
ask_phrase:  .byte CR, LF, "PHRASE"
prompt:      .byte CR, LF, "? ", 0

        .include "../cryptogram/puzzle.s"

phrases:
        .incbin "phrases.bin"   ; packed from phrases.txt by the build
phrases_end:

        .assert * <= $0400, error, "the phrases are too long for a stock KIM-1"
