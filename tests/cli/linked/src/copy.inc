.macro copy from, to
        lda from
        sta to
.endmacro
