; The first screen, and the ways from it to a puzzle.

NUMBER_DIGITS = 3

choose: lda #NOTHING

; The same, with message A.
choose_saying:
        sta notice
        jsr clear_screen
        jsr print
        .byte ROW+3, "Each letter stands for another.", LF, LF
        .byte GUESS, "1-200   ", NORMAL, "then RETURN: that puzzle", LF, 0
        lda pack_size
        beq @options
        jsr print
        .byte GUESS, "RETURN  ", NORMAL, "any of ", 0
        jsr show_pack
@options:
        jsr print
        .byte ROW+8, GUESS, "T", NORMAL, "  Two players: type a phrase", LF
        .byte GUESS, "L", NORMAL, "  Load a saved game", 0
@skill: jsr print
        .byte ROW+10, GUESS, "S", NORMAL, "  Skill ", 0
        lda skill
        cmp #GIVEN
        beq @given
        jsr print
        .byte "2: no help", 0
        jmp @ask
@given: jsr print
        .byte "1: vowels solved", 0

@ask:   jsr print
        .byte ROW+12, 0
        ldx notice
        jsr put_message
        jsr print
        .byte ROW+13, "Puzzle number: ", 0
        lda #NUMBER_DIGITS
        jsr read_line
        bcc numbered
        cmp #'T'
        beq @two
        cmp #'L'
        beq @load
        cmp #'S'
        bne @ask
        lda skill
        eor #'1' ^ '2'
        sta skill
        bne @skill              ; always
@two:   jmp two_players
@load:  jmp load

; Plays the puzzle whose number has been typed, or any if none has.
numbered:
        ldx #0
        stx number
        stx number+1
        cpx typed
        beq @any
@digit: lda line,x
        eor #'0'
        cmp #10
        bcs @wrong
        ldy number              ; under 100 so far
        sta number
@tens:  dey
        bmi @next
        lda number
        clc
        adc #10
        sta number
        bcc @tens
        inc number+1
        bcs @tens               ; always
@next:  inx
        cpx typed
        bne @digit
        lda number
        ora number+1
        bne fetch_puzzle
@wrong: lda #NO_SUCH_PUZZLE
        jmp choose_saying

@any:   lda pack_size
        beq @wrong
@draw:  jsr random
        cmp pack_size
        bcs @draw
        jsr number_in_pack

; Plays puzzle `number`, from the cassette if need be.
fetch_puzzle:
        jsr find_in_pack
        bcc @found
        jsr load_pack
        jsr find_in_pack
        bcc @found
        lda #NO_SUCH_PUZZLE
        ldx pack_size
        bne @refuse
        lda #DAMAGED
@refuse:
        jmp choose_saying
@found: jsr unpack_phrase
        lda number              ; so that a club sees the same coded text
        sta seed
        sta draws
        lda number+1
        sta seed+1
        sta seed+2
        jmp begin

; Takes a phrase from the other player.
two_players:
        jsr clear_screen
        jsr print
        .byte ROW+3, "Solver, look away. Type a phrase", LF
        .byte "of 20 to 75 characters.", ROW+6, 0
        lda #LONGEST
        jsr read_line
@read:  bcs @cancel
        ldx typed
        stx length
        cpx #SHORTEST
        bcc @refuse
@seek:  lda a:line-1,x
        jsr is_vowel            ; with no consonant, skill 1 would leave nothing to solve
        beq @next
        jsr is_letter
        bcc @accept
@next:  dex
        bne @seek
@refuse:
        lda #BELL
        jsr OUTCH
        jsr edit_line
        jmp @read
@cancel:
        jmp choose

@accept:
        ldx length
@copy:  lda a:line-1,x
        sta phrase-1,x
        dex
        bne @copy
        stx number
        stx number+1

; Codes the phrase, and begins play.
begin:  jsr make_key
        lda #0
        sta guess_count
        sta guess_count+1
        sta hint_count
        jsr settle_in
        jmp redraw

; Makes ready for a puzzle's first turn.
;   Takes:    skill, key
;   Returns:  known, for the vowels that were given; nothing chosen or to undo
settle_in:
        lda #0
        sta chosen
        sta focus
        sta changes
        sta notice
        ldx #'Z'
@letter:
        txa
        jsr is_vowel
        clc
        bne @keep
        lda skill
        lsr a                   ; C is set for GIVEN, which is odd
@keep:  lda #0
        ror a                   ; IS_KNOWN is bit 7
        ldy key,x
        sta known,y
        dex
        cpx #'A'-1
        bne @letter
        rts
