; A person's turn: laying tiles on the board, and seeing what they would score.
;
; The selection runs from `origin` along `heading`, stepping over old tiles. The cursor
; is where the next letter goes. Unless it says otherwise, each routine here is a
; key's, and clobbers A, X and Y.

; If several people share the screen, hides the rack until this one is ready.
person_turn:
        lda seat
        sta viewer
        lda #0
        sta hint
        lda #RIGHT
        sta heading
        jsr use_all_words
        bit real_game
        bmi enter
        lda people
        cmp #2
        bcc enter
        lda #NO_TRAY
        jsr set_tray
        with hand_over_text, tell
        lda #ready_bar-bars
        jsr set_bar
@key:   jsr get_key
        cmp #ENTER
        bne @key

; Each goes on with the turn: with no tiles laid, or with them as they were.
enter_afresh:
        jsr load_rack
enter:  ldx #$FF
        txs
        lda #BOARD_FOCUS
        sta focus
        lda #RACK_TRAY
        ldx #playing_bar-bars
        bit real_game
        bpl @show
        lda #ALPHABET_TRAY
        ldx #scoring_bar-bars
@show:  stx bar
        jsr set_tray
        jsr show_entry
        jsr draw_bar

        ; The loop of a person's turn: keys.s lists the routine for each key.
@key:   ldx #entry_keys-key_tables
        jsr obey_key
        jmp @key

; Finds where the selection lies.
;   Returns:  first_square, next_square; or C set if it runs off the board
;   Clobbers: A, X, Y
find_squares:
        ldx origin
        ldy #0
@square:
        cpy chosen
        beq @fits
        lda board,x
        asl a                   ; EDGE into C
        bcs @done
        bne @next
        tya
        bne @counted
        stx first_square
@counted:
        iny
@next:  forward heading
        jmp @square
@fits:  stx next_square
        clc
@done:  rts

; Makes a play of the selection, which must fit and not be empty.
;   Returns:  the play in hand, refusal; the cursor after it
;   Clobbers: A, X, Y
judge_entry:
        jsr find_squares
        lda first_square
        sta cursor
        lda heading
        jsr lay_out
        sta refusal
        sty refusal+1
        lda next_square
        sta cursor
        bcs @done
        lda #0
        sta refusal+1
        jmp score_play
@done:  rts

; Shows the selection on the board and the rack, and what is to be said of it.
;   Clobbers: A, X, Y
show_entry:
        lda #0
        sta is_hint
; The same, for a hint.
show_laid:
        lda chosen
        bne @laid
        lda origin
        sta cursor
        jsr lift_tiles
        jsr draw_tray
        leave_with turn_prompt, remind
@laid:  jsr judge_entry
        jsr show_play
        jsr draw_tray
        lda refusal
        ldy refusal+1
        beq @legal
        jmp remind
@legal: leave_with preview_text, tell

; Takes tiles that were only laid off the screen's board.
;   Clobbers: A, X, Y
lift_tiles:
        ldx #0
@square:
        lda board,x
        bne @next
        sta fresh,x
@next:  inx
        bne @square
        jmp draw_board

; ---- Tiles

; A letter that is under the cursor already is passed over, so a word may be typed
; whole. One that the rack lacks is made with a blank.
type_letter:
        jsr letter_of_key
        bcs typed
        tay
        ldx cursor
        eor board,x
        and #LETTER
        bne @lay
        forward heading
        stx cursor
        jmp draw_board
@lay:   tya
        jsr pick_tile
        bcc lay_picked
        lda picking
        ora #BLANK
        jsr pick_tile
        bcc lay_picked
no_such_tile:
        bit real_game
        bmi @real
        leave_with not_on_rack_text, tell
@real:  leave_with none_left_text, tell
typed:  rts

; Lays the tile that was tapped, or takes it back.
tap_slot:
        ldx tapped
        lda rack,x
        cmp #BLANK
        beq blank_from_slot
        jsr toggle_slot

; Shows the selection, unless its last tile would be off the board.
lay_picked:
        jsr find_squares
        bcs @off
        jmp show_entry
@off:   jsr put_last_back
        leave_with off_the_board_text, tell

; Each lays a blank: any from the rack, or the one in slot X.
lay_blank:
        lda #BLANK
        jsr pick_tile
        bcc name_blank
        bcs no_such_tile        ; always
blank_from_slot:
        jsr toggle_slot

; Asks what letter the last tile of the selection stands for.
name_blank:
        jsr find_squares
        bcs lay_picked
        lda #ALPHABET_TRAY
        jsr set_tray
        with blank_question, tell
        lda #back_bar-bars
        jsr set_bar
@key:   jsr get_key
        cmp #ESC
        beq @cancel
        cmp #BACKSPACE
        beq @cancel
        jsr letter_of_key
        bcs @key
        ora #BLANK
        ldx chosen
        sta selection-1,x
        jmp enter
@cancel:
        jsr put_last_back
        jmp enter

; Takes back the last tile or, if the tiles are a hint, all of them.
erase:  bit is_hint
        bmi erase_all
        jsr put_last_back
        jmp show_entry

erase_all:
        jsr put_all_back
        jmp show_entry

; ---- Where they go

; A tap begins the word there, with whatever has been laid; and one on its beginning
; turns it. But people also tap each square that they mean to fill, which changes
; nothing, unless the second square shows that they mean the other way.
tap_square:
        bit is_hint
        bpl @own
        jsr put_all_back        ; the player has another idea
        ldx tapped
        jmp move_word
@own:   ldx tapped
        cpx origin
        beq turn_word
        lda chosen
        beq move_word
        cpx first_square
        beq turn_word
        lda board,x
        bne move_word
        lda fresh,x
        bne @done
        lda next_square
        ldy heading
        jsr is_next_gap
        beq @done
        lda chosen
        cmp #3
        bcs @move
        lda heading
        eor #RIGHT^DOWN
        tay
        clc
        adc first_square
        jsr is_next_gap
        bne @move
        lda first_square
        sta origin
        jmp turn_word
@move:  ldx tapped
        jmp move_word
@done:  rts

; Whether the first gap from square A on, by steps of Y, is the one tapped.
;   Returns:  Z set if so
;   Clobbers: A, X, value
is_next_gap:
        sty value
        tax
@square:
        lda board,x
        and #TILE
        beq @gap
        forward value
        jmp @square
@gap:   cpx tapped
        rts

; Turns the word between across and down, unless it would run off the board.
turn_word:
        jsr turn_heading
        jsr find_squares
        bcc moved
turn_back:
        jsr turn_heading
        leave_with off_the_board_text, tell

; Begins the word at square X. If it only fits the other way, it turns.
move_word:
        lda origin
        pha
        stx origin
        jsr find_squares
        bcc @fits
        jsr turn_heading
        jsr find_squares
        bcc @fits
        pla
        sta origin
        jmp turn_back
@fits:  pla
moved:  jmp show_entry

; Each moves the word's beginning by one square, unless that is off the board.
move_up:
        lda #<-DOWN
        bne move_by             ; always
move_down:
        lda #DOWN
        bne move_by             ; always
move_left:
        lda #<-RIGHT
        bne move_by             ; always
move_right:
        lda #RIGHT
move_by:
        clc
        adc origin
        tax
        lda board,x
        bpl move_word
        rts

; Each has the cursor's arrow drawn again, and the first changes `heading` too.
;   Clobbers: A, X
turn_heading:
        lda heading
        eor #RIGHT^DOWN
        sta heading
forget_cursor:
        ldx cursor
        lda #UNKNOWN
        sta shown,x
        rts

; ---- Accepting

; Plays the selection if it is legal. An unlisted word is refused or queried.
accept: lda chosen
        bne @laid
        leave_with nothing_selected_text, tell
@laid:  lda refusal
        ldy refusal+1
        beq @legal
        jmp tell
@legal: jsr count_unlisted
        beq @play
        bit strict
        bpl @ask
        leave_with refused_text, tell
@ask:   with unknown_question, confirm
        beq @play
        jmp enter
@play:  jmp play_turn
