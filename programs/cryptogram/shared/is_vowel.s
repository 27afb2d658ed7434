; Tells a vowel from the other characters.
;   Takes:    A = character
;   Returns:  Z set for a vowel
;   Clobbers: Y
is_vowel:
        ldy #vowels_end-vowels-1
@next:  cmp vowels,y
        beq @done
        dey
        bpl @next
@done:  rts
