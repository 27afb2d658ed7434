; The form on which a game is set up. Each line is changed by its digit, or by a tap.

FORM_ROW     = BOARD_ROW+2      ; its lines are two rows apart
WORDS_LINE   = MAX_PLAYERS
TILES_LINE   = MAX_PLAYERS+1
FORM_LINES   = MAX_PLAYERS+2
FORM_COLUMN  = 6
VALUE_COLUMN = 26

; One person against the easy computer.
;   Clobbers: A, X
usual_players:
        ldx #log-record-1
        lda #0
        sta is_loading
@clear: sta record,x
        dex
        bpl @clear
        lda #EASY
        sta kind+SEAT_BYTES
        lda #NOBODY
        sta kind+2*SEAT_BYTES
        sta kind+3*SEAT_BYTES
        rts

; Each shows the form: with the usual message, or with the one at A (low) and Y.
set_up: lda #<welcome_text
        ldy #>welcome_text
set_up_saying:
        ldx #$FF
        txs
        pha
        tya
        pha
        jsr clear_display
        pla
        sta message+1
        pla
        sta message
        lda #setup_bar-bars
        sta bar
        with form_text, show_page
setup_key:
        ldx #setup_keys-key_tables
        jsr obey_key
        jmp setup_key

; Goes back to the form's own message and buttons.
back_to_form:
        ldx #$FF
        txs
        lda #NO_TRAY
        jsr set_tray
        with welcome_text, tell
        lda #setup_bar-bars
        jsr set_bar
        jmp setup_key

; Each changes a line of the form: the one that was tapped, or that of key A.
;   Clobbers: A, X, Y
tap_setting:
        lda tapped
    .repeat 5
        lsr a                   ; to pairs of rows
    .endrepeat
        clc
        adc #'1'-(FORM_ROW-BOARD_ROW)/2
change_setting:
        sec
        sbc #'1'
        cmp #FORM_LINES
        bcs @done
        cmp #WORDS_LINE
        bcc @seat
        bne @tiles
        lda strict
        eor #$80
        sta strict
        ldx #WORDS_LINE
        jmp put_setting
@done:  rts

@tiles: lda real_game
        eor #$80
        sta real_game
        bpl @all
        ldx #0                  ; the computer can't pick up real tiles
@person:
        lda kind,x
        and #NOBODY
        sta kind,x
        each_seat @person
@all:   jmp put_settings

@seat:  pha
        jsr seat_of_line
@kind:  inc kind,x
        lda kind,x
        cmp #NOBODY
        bcc @computer
        bne @wrap
        txa
        bne @changed            ; someone must go first
@wrap:  lda #PERSON
        sta kind,x
        beq @changed            ; always
@computer:
        bit real_game
        bmi @kind
@changed:
        pla
        tax
        jmp put_setting

; Finds the seat on line A of the form.
;   Returns:  X
;   Clobbers: A
seat_of_line:
    .repeat 4
        asl a
    .endrepeat
        tax
        rts

; Prints every line's setting.
;   Clobbers: A, X, Y
put_settings:
        ldx #0
@line:  jsr put_setting
        inx
        cpx #FORM_LINES
        bne @line
        rts

; Prints the setting on line X.
;   Clobbers: A, Y
put_setting:
        txa
        pha
        asl a
        adc #FORM_ROW
        ldy #VALUE_COLUMN
        jsr go_to
        jsr erase_rest
        lda #BOLD
        jsr set_style
        jsr @setting
        pla
        tax
        rts

@setting:
        cpx #WORDS_LINE
        bcc @seat
        bne @tiles
        bit strict
        bmi @strict
        leave_with lenient_text, print
@strict:
        leave_with strict_text, print
@tiles: bit real_game
        bmi @real
        leave_with bag_tiles_text, print
@real:  leave_with real_tiles_text, print
@seat:  txa
        jsr seat_of_line
        lda kind,x
        beq @person
        cmp #NOBODY
        beq @nobody
        leave_with computer_text, print
@person:
        jmp put_name
@nobody:
        leave_with nobody_text, print

; Has each person's name typed, or tapped on the alphabet.
ask_names:
        lda #ALPHABET_TRAY
        jsr set_tray
        lda #typing_bar-bars
        jsr set_bar
        ldx #0
@seat:  stx seat
        lda kind,x
        bne @next
        jsr ask_name
        jsr put_settings
@next:  ldx seat
        each_seat @seat
        jmp back_to_form

; Has the name of `seat` edited, until ENTER or ESC.
;   Clobbers: A, X, Y
ask_name:
        with name_prompt, tell
@key:   jsr get_key
        cmp #ENTER
        beq @done
        cmp #ESC
        beq @done
        tay
        ldx seat
        dex
@end:   inx
        lda name,x
        bne @end
        cpy #BACKSPACE
        beq @erase
        txa
        and #SEAT_BYTES-1
        cmp #NAME_LENGTH
        beq @key
        tya
        jsr letter_of_key
        bcs @key
        cpx seat
        beq @capital
        ora #'a'-'A'
@capital:
        ora #'A'-1
        sta name,x
        lda #0
        sta name+1,x
        beq ask_name            ; always
@erase: cpx seat
        beq @key
        sta name-1,x
        bne ask_name            ; always
@done:  rts
