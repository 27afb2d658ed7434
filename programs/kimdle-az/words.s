; The list of words, in about twelve bits a word.
;
; The words are sorted, so each begins much as the one before. It is kept as the
; count of first letters that the two share, how far up the alphabet its next
; letter has moved, and the rest of its letters. Each of the three kinds of
; number has a Huffman code, in which the common ones are short.
; If CRANK follows CRANE, it is kept as 4 shared and a step of 6, from E to K.
;
; To read all 2048 would take a second. So they come in blocks, each of which
; begins on a byte, with a word that is spelt out in full.

BLOCKS      = 32
BLOCK_WORDS = 64

SHARED_CODE = 0                 ; where each code begins in the tree
STEP_CODE   = 2
LETTER_CODE = 4

; Starts a puzzle, by fetching its word. The number is scrambled first, or the
; puzzles would come in alphabetical order. Neither step of a round takes two
; numbers of eleven bits to the same one, so each word has exactly one puzzle.
;   Takes:    A = the number's low byte, X = its high byte
;   Returns:  puzzle, answer
;   Clobbers: A, X, Y, value, word, left, source, bits
set_puzzle:
        sta puzzle
        stx puzzle+1
        sta value
        stx value+1
        ldy #11
@round: lda value+1             ; value = 5 x value + 1, in eleven bits
        sta left
        lda value
        asl a
        rol left
        asl a
        rol left
        sec
        adc value
        tax
        lda left
        adc value+1
        and #>(PUZZLES-1)
        sta value+1
        txa                     ; then its high bits stir its low ones
        eor value+1
        sta value
        dey
        bne @round

        ; The low six bits are the word's place in its block, and the high five
        ; are the block. Read from the block's start up to that word.
        and #BLOCK_WORDS-1
        sta left
        lda value+1
        asl value
        rol a
        asl value
        rol a
        jsr first_word
@skip:  dec left
        bmi @found
        jsr next_word
        jmp @skip
@found: ldx #LETTERS-1
@copy:  lda word,x
        sta answer,x
        dex
        bpl @copy
        rts

; Looks for the line in the list. Halving finds the last block that begins no
; later than it, and then that block is read.
;   Takes:    line
;   Returns:  Z set if it is there
;   Clobbers: A, X, Y, word, block, left, source, bits
look_up:
        lda #0
        sta block
        lda #BLOCKS/2
        sta left

        ; Try each bit of the block's number, highest first. Keep the bit unless
        ; the line comes before that block's first word.
@halve: lda block
        ora left
        jsr first_word
        jsr compare
        bcc @lower
        lda block
        ora left
        sta block
@lower: lsr left
        bne @halve

        ; Read through the block until a word matches.
        lda block
        jsr first_word
        lda #BLOCK_WORDS-1
        sta left
@word:  jsr compare
        beq @done
        dec left
        bmi @done
        jsr next_word
        jmp @word
@done:  rts

; Compares the line with the word, as a dictionary would.
;   Takes:    line, word
;   Returns:  Z set if they are the same; C clear if the line comes first
;   Clobbers: A, X
compare:
        ldx #0
@next:  lda line,x
        cmp word,x
        bne @done
        inx
        cpx #LETTERS
        bne @next
@done:  rts

; Reads the first word of a block.
;   Takes:    A = the block's number
;   Returns:  word, source, bits
;   Clobbers: A, X, Y
first_word:
        asl a
        tax
        lda starts,x
        adc #<words
        sta source
        lda starts+1,x
        adc #>words
        sta source+1
        lda #$80                ; no bits left
        sta bits
        ldy #0
        beq spell               ; always

; Reads the word after this one.
;   Takes:    word, source, bits
;   Returns:  those, moved on
;   Clobbers: A, X, Y
next_word:
        ; Keep the shared letters, step the next one up, and spell the rest.
        ldx #SHARED_CODE
        jsr read_number
        tay
        ldx #STEP_CODE
        jsr read_number
        clc
        adc word,y
        bcc spelt               ; always
spell:  ldx #LETTER_CODE
        jsr read_number
spelt:  sta word,y
        iny
        cpy #LETTERS
        bne spell
        rts

; Reads a number. A fork of the tree is two bytes, of which the next bit picks
; one: the place of another fork or, with bit 7 set, the number.
;   Takes:    X = the code; source, bits
;   Returns:  A; source and bits, moved on
;   Clobbers: X
read_number:
        asl bits
        beq @fetch              ; that was the 1 that marks the end
@taken: bcc @zero
        inx
@zero:  lda tree,x
        tax
        bpl read_number
        and #$7F
        rts

        ; The byte is used up. Fetch the next, and shift the 1 in behind it.
@fetch: txa
        pha
        ldx #0
        lda (source,x)
        rol a
        sta bits
        pla
        tax
        inc source
        bne @taken
        inc source+1
        bne @taken              ; always

; The build packs all three from words.txt.
tree:   .incbin "tree.bin"
starts: .incbin "starts.bin"    ; each block's offset in the words
words:  .incbin "words.bin"
