* Prints the first word of a dictionary.
        nolist
        include "as65.inc"
        list
        page

no      equ 0
yes     equ ~no

        org $0200
        db 1                    ; so that `end` has something to skip
start   lda #lo(first+1)
        sta text
        lda #hi(first)+1
        sta text+1
        ldy #-1
next:   iny
        lda (text),y
        beq done
        cmp #';'
        beq next
        cmp '"'
        sty count               ; further down, so absolute
        jsr OUTCH

        bss
count   db 9
spare   ds 1
        code

        ldy count
        bne next
done
        and #~(BRK | 1)
        ROL
        rol a
        lda $0040
        jmp $

        if (no || yes) && * > $0300
        fail it's too long - so it is
        else
        if !no
        PAD $0230
        endif
        endif
        PAD $0232
        PAD $0200

first   WORD second,"DUP"
second  WORD last,"it's^\n"
last    dw $,*,start
step    = 1
        db step
step    = step+1
        db step, 1<<2+1, 6&3+1, 2*3|$80, $1234/256, 7%4, 2>1, 5!=5, 3^1, 1+'0', ($1300-1)&$ff
        end start
        db spare
