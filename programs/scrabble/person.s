; A person's turn. It moves between three places: typing tiles, the rack and the
; board. Each key's routine returns to the loop that called it, unless it ends
; the turn.

; Begins at the rack or, in a real game, with the typing of tiles.
person_turn:
        lda #1
        sta caret
        lda #NO_FOCUS
        sta focus
        jsr restart_hints
        bit real_game
        bmi typing

at_rack:
        lda #RACK_FOCUS
        sta focus
        lda caret
        cmp rack_items
        bcc choosing
        lda #0
        sta caret
        beq choosing            ; always

; Has the tiles to play typed, and goes on to the board if there are any.
typing: lda #NO_FOCUS
        sta focus
        jsr draw_board
        jsr show_typing_commands
        lda #<typing_prompt
        ldy #>typing_prompt
        bit real_game
        bpl @type
        lda #<real_typing_prompt
        ldy #>real_typing_prompt
@type:  jsr type_tiles
        cmp #ENTER
        beq @typed
        jsr typing_command
        jmp typing
@typed: jsr find_marker
        beq at_rack

at_board:
        lda #BOARD_FOCUS
        sta focus

; The loop for both the rack and the board.
choosing:
        ldx #$FF
        txs
        jsr prompt_for_focus

        ; Draw what has changed, and wait for a key. Any key but H sends the
        ; hints back to their first page.
@same:  jsr draw_rack
        jsr draw_board
        jsr show_keys_for_focus
        jsr get_key
        pha
        cmp #'H'
        beq @obey
        jsr restart_hints
        jsr prompt_for_focus    ; in place of any complaint

        ; Run the key's routine, from the rack's table or the board's.
@obey:  pla
        ldx #rack_keys-key_tables
        bit focus
        bpl @dispatch
        ldx #board_keys-key_tables
@dispatch:
        jsr dispatch
        jmp @same

key_tables:
rack_keys:
        on_key 'A', caret_left
        on_key 'S', caret_right
        on_key ARROW_LEFT, caret_left
        on_key ARROW_RIGHT, caret_right
        on_key ',', carry_left
        on_key '.', carry_right
        on_key ' ', toggle_tile
        on_key ENTER, at_board
        on_key OTHER_KEYS, command
board_keys:
        on_key 'A', cursor_left
        on_key 'S', cursor_right
        on_key 'W', cursor_up
        on_key 'Z', cursor_down
        on_key ARROW_LEFT, cursor_left
        on_key ARROW_RIGHT, cursor_right
        on_key ARROW_UP, cursor_up
        on_key ARROW_DOWN, cursor_down
        on_key 'R', play_right
        on_key 'D', play_down
        on_key ENTER, at_rack
        on_key OTHER_KEYS, command
command_keys:
        on_key 'T', retype
        on_key BACKSPACE, untype
        on_key 'H', show_hints
        on_key 'E', offer_exchange
        on_key 'F', offer_pass
typing_command_keys:
        on_key '*', offer_to_end
        on_key '-', take_back_turn
        on_key OTHER_KEYS, ignore_key

; Each obeys key A, if it is a command that may be given there.
;   Clobbers: A, X, Y
command:
        ldx #command_keys-key_tables
        bne dispatch            ; always
typing_command:
        ldx #typing_command_keys-key_tables

        .include "dispatch.s"

; ---- Prompts

; Each shows what suits `focus`, or the typing of tiles.
;   Clobbers: A, X, Y
prompt_for_focus:
        bit focus
        bmi @board
        leave_with rack_prompt, remind
@board: leave_with board_prompt, remind

show_keys_for_focus:
        lda #<rack_keys_text
        ldy #>rack_keys_text
        bit focus
        bpl @keys
        lda #<board_keys_text
        ldy #>board_keys_text
@keys:  jsr set_keys
        bit real_game
        bmi @real
        leave_with commands_text, set_commands
@real:  leave_with real_commands_text, set_commands

show_typing_commands:
        bit real_game
        bmi @real
        leave_with end_command_text, set_commands
@real:  leave_with real_end_commands_text, set_commands

; ---- At the rack

; Each moves the caret one item, wrapping round.
;   Clobbers: X
caret_left:
        ldx caret
        bne @move
        ldx rack_items
@move:  dex
        stx caret
ignore_key:
        rts

caret_right:
        ldx caret
        inx
        cpx rack_items
        bcc @move
        ldx #0
@move:  stx caret
        rts

; Each moves the caret, and takes the item under it along.
;   Clobbers: A, X, Y
carry_left:
        ldy caret
        jsr caret_left
        jmp carry
carry_right:
        ldy caret
        jsr caret_right
carry:  tya
        tax
        ldy caret
        jmp move_item

; Moves the tile under the caret to the marker's other side.
;   Clobbers: A, X, Y
toggle_tile:
        jsr find_marker
        txa
        tay
        ldx caret
        cpy caret
        bcs @move
        jsr move_item
        jmp caret_right
@move:  jmp move_item

; ---- At the board

; Each moves the cursor one square, wrapping round.
;   Clobbers: A, X, index
cursor_left:
        lda #<-RIGHT
        bne move_cursor         ; always
cursor_right:
        lda #RIGHT
        bne move_cursor         ; always
cursor_up:
        lda #<-DOWN
        bne move_cursor         ; always
cursor_down:
        lda #DOWN
move_cursor:
        sta index
        ldx cursor
        forward index
        lda board,x
        bpl @store
        ldx cursor              ; off one side, so go back all the way to the other
@wrap:  stx cursor
        backward index
        lda board,x
        bpl @wrap
        rts
@store: stx cursor
        rts

; Each is try_play in its direction.
play_right:
        lda #RIGHT
        bne try_play            ; always
play_down:
        lda #DOWN

; Lays the selection out from the cursor in direction A, and asks for approval.
;   Returns:  only if the play is refused
;   Clobbers: A, X, Y
try_play:
        jsr lay_out
        bcc @legal
        jmp tell
@legal: lda #NO_FOCUS
        sta focus
        with no_text, set_commands
        jsr name_blanks
        bcs @take_back
        jsr score_play
        with play_question, tell
        jsr count_unlisted
        beq @listed
        with unlisted_text, set_keys
        with overrule_answers, set_commands
        jmp @ask
@listed:
        with yes_no_answers, set_keys
@ask:   jsr get_yes_or_no
        bne @take_back
        jmp play_turn
@take_back:
        jsr clear_fresh
        jmp at_board

; Shows the play, asking what each blank in it stands for.
;   Returns:  C set if the player backs out
;   Clobbers: A, X, Y
name_blanks:
        jsr show_play
        ldx #0
@find:  lda word,x
        cmp #BLANK
        beq @ask
        inx
        cpx length
        bcc @find
        clc
        rts
@ask:   txa
        pha
        with blank_question, tell
        with blank_answers, set_keys
        pla
        tax
@key:   jsr get_key
        cmp #BACKSPACE
        beq @done               ; with C set
        cmp #ESC
        beq @done
        jsr key_to_letter
        bcs @key
        ora #BLANK
        sta word,x
        bne name_blanks         ; always
@done:  rts

; ---- Giving up the turn

; Each asks, and then ends the turn or goes back to `choosing`.
;   Returns:  only if an exchange is not allowed
;   Clobbers: A, X, Y
offer_exchange:
        lda bag
        cmp #RACK_TILES
        bcs @enough
        leave_with bag_too_low_text, tell
@enough:
        bit real_game
        bmi @ask                ; which tiles they were is no business of ours
        jsr find_marker
        bne @ask
        leave_with nothing_selected_text, tell
@ask:   with exchange_question, confirm
        bne declined
        jmp exchange_turn

offer_pass:
        with pass_question, confirm
        bne declined
        jmp pass_turn

declined:
        jmp choosing
