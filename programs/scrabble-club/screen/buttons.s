; The buttons along the bottom. Each stands for a key, which its second row names.

; A button is its key and its label, and goes by its offset from `button_keys`.
.macro button name, key, label
name = * - button_keys
        .byte key, label
        .assert .strlen(label) = BUTTON_WIDTH-1, error, "a label is the wrong length"
.endmacro

button_keys:
button_labels = button_keys + 1
        button ___,      0,          "      "
        button B_START,  ENTER,      "Start "
        button B_NAMES,  'N',        "Names "
        button B_LOAD,   'L',        " Load "
        button B_QUIT,   'Q',        " Quit "
        button B_PLAY,   ENTER,      " Play "
        button B_ERASE,  BACKSPACE,  "Erase "
        button B_HINT,   HINT_KEY,   " Hint "
        button B_MIX,    MIX_KEY,    " Mix  "
        button B_SWAP,   SWAP_KEY,   " Swap "
        button B_BEST,   BEST_KEY,   " Best "
        button B_PASS,   PASS_KEY,   " Pass "
        button B_MOVES,  MOVES_KEY,  "Moves "
        button B_UNSEEN, UNSEEN_KEY, "Unseen"
        button B_SAVE,   SAVE_KEY,   " Save "
        button B_END,    END_KEY,    " End  "
        button B_MORE,   MORE_KEY,   " More "
        button B_LESS,   MORE_KEY,   " Back "
        button B_UNDO,   UNDO_KEY,   " Undo "
        button B_ALL,    ALL_KEY,    " All  "
        button B_DONE,   ENTER,      " Done "
        button B_READY,  ENTER,      "Ready "
        button B_NEXT,   BEST_KEY,   " Next "
        button B_OLDER,  MOVES_KEY,  "Older "
        button B_BACK,   ESC,        " Back "
        button B_YES,    'Y',        " Yes  "
        button B_NO,     'N',        "  No  "
        button B_NEW,    'N',        " New  "
        button B_ONE,    '1',        "Game 1"
        button B_TWO,    '2',        "Game 2"
        button B_THREE,  '3',        "Game 3"
        button B_FOUR,   '4',        "Game 4"
        button B_FIVE,   '5',        "Game 5"
        button B_SIX,    '6',        "Game 6"
        .assert * - button_keys < UNKNOWN, error, "too many buttons"

; Yes is never where the button was that asked, in case of a double tap.
bars:
empty_bar:    .byte ___,     ___,     ___,      ___,    ___,    ___,     ___
setup_bar:    .byte B_START, ___,     B_NAMES,  B_LOAD, ___,    ___,     B_QUIT
playing_bar:  .byte B_PLAY,  B_ERASE, B_HINT,   B_MIX,  B_SWAP, B_BEST,  B_MORE
scoring_bar:  .byte B_PLAY,  B_ERASE, B_UNDO,   B_PASS, B_SWAP, B_MOVES, B_MORE
more_bar:     .byte B_PASS,  B_MOVES, B_UNSEEN, B_SAVE, B_END,  ___,     B_LESS
question_bar: .byte ___,     B_YES,   ___,      ___,    ___,    ___,     B_NO
swapping_bar: .byte B_DONE,  B_ERASE, B_ALL,    ___,    ___,    ___,     B_BACK
typing_bar:   .byte B_DONE,  B_ERASE, ___,      ___,    ___,    ___,     ___
ready_bar:    .byte B_READY, ___,     ___,      ___,    ___,    ___,     ___
review_bar:   .byte ___,     ___,     ___,      ___,    ___,    B_NEXT,  B_BACK
moves_bar:    .byte ___,     B_OLDER, ___,      ___,    ___,    ___,     B_BACK
back_bar:     .byte ___,     ___,     ___,      ___,    ___,    ___,     B_BACK
places_bar:   .byte B_ONE,   B_TWO,   B_THREE,  B_FOUR, B_FIVE, B_SIX,   B_BACK
watching_bar: .byte ___,     ___,     ___,      ___,    ___,    B_END,   ___
ending_bar:   .byte ___,     B_MOVES, ___,      B_NEW,  ___,    B_BEST,  B_QUIT

; Draws the buttons on rows that are empty.
;   Clobbers: A, X, Y
draw_whole_bar:
        lda #___                ; no button
        ldx #BUTTONS
@button:
        sta shown_bar-1,x
        dex
        bne @button
        beq draw_bar            ; always

; Changes to the buttons at offset A of `bars`.
;   Clobbers: A, X, Y
set_bar:
        sta bar

; Draws each button that has changed.
;   Clobbers: A, X, Y
draw_bar:
        lda #BAR_ROW-TRAY_ROW
        sta half
@row:   ldx #0
@button:
        txa
        clc
        adc bar
        tay
        lda bars,y
        cmp shown_bar,x
        beq @next
        sta look
        jsr draw_half_button
@next:  inx
        cpx #BUTTONS
        bne @button
        inc half
        lda half
        cmp #BAR_ROW-TRAY_ROW+2
        bne @row
        rts

; Draws one `half` of the button `look`, in place X.
;   Clobbers: A, Y
draw_half_button:
        txa
        ldy #BUTTON_WIDTH
        jsr to_half_cell
        ldy #BUTTON
        lda half
        cmp #BAR_ROW-TRAY_ROW
        beq @label
        ldy #CAPTION
        lda look
        sta shown_bar,x
        bne @caption
@label: lda look
        bne @style
        ldy #PLAIN
@style: tya
        jsr set_style
        lda #BUTTON_WIDTH-1
        sta index
        ldy look
@letter:
        lda button_labels,y
        jsr put
        iny
        dec index
        bne @letter
        rts

@caption:
        tya
        jsr set_style
        ldy look
        lda button_keys,y
        cmp #ENTER
        beq @enter
        cmp #ESC
        beq @escape
        bcc @backspace
        pha
        with two_spaces_text, print
        pla
        jsr put
        leave_with three_spaces_text, print
@enter: leave_with enter_text, print
@escape:
        leave_with escape_text, print
@backspace:
        leave_with backspace_text, print
