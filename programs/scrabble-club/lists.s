; The list of moves, and the tiles that a player has not seen.

LISTED_MOVES = SIZE

; Each shows the moves: during the game, or after it.
moves_command:
        jsr show_moves
        jsr load_rack
        lda #playing_bar-bars
        sta bar
        jsr show_board
        jmp enter
show_last_moves:
        jsr show_moves
        jsr show_board
        jmp show_result

; Shows the latest moves in the board's place, and earlier ones for the asking.
;   Clobbers: A, X, Y, the selection
show_moves:
        jsr clear_display
        lda #moves_bar-bars
        sta bar
@latest:
        lda moves
@page:  sec
        sbc #LISTED_MOVES
        bcs @show
        lda #0
@show:  sta first_listed
        with moves_text, show_page
@key:   jsr get_key
        jsr is_way_out
        beq @done
        cmp #MOVES_KEY
        bne @key
        lda moves
        cmp #LISTED_MOVES+1
        bcc @key
        lda first_listed
        beq @latest
        bne @page               ; always
@done:  jmp clear_display

; Replays the game, and prints a row for each move of the page.
;   Clobbers: A, X, Y
put_moves:
        jsr clear_game
@move:  lda replayed
        cmp log_length
        bcs @done
        jsr next_move
        lda moves
        clc
        sbc first_listed
        cmp #LISTED_MOVES
        bcs @move
        adc #BOARD_ROW
        sta listed_square       ; its row
        ldy #1
        jsr go_to
        ldx news_seat
        with move_text, print
        lda #MOVE_COLUMN
        jsr to_listed_column
        lda news
        cmp #PASS
        bcs @idle
        jsr put_news_square
        lda #WORD_COLUMN
        jsr to_listed_column
        with listed_play_text, print
        jmp @move
@idle:  jsr put_idle_move
        jmp @move
@done:  rts

MOVE_COLUMN   = 13
WORD_COLUMN   = 17
POINTS_COLUMN = 39

; Each goes along the row of the move: to its points, or to column A.
;   Clobbers: A, Y
to_points_column:
        lda #POINTS_COLUMN
to_listed_column:
        tay
        lda listed_square
        jmp go_to

; Shows the tiles that are in the bag or on other racks, until a key is pressed.
show_unseen:
        lda #NO_TRAY
        jsr set_tray
        with unseen_text, tell
        lda #back_bar-bars
        jsr set_bar
@key:   jsr get_key
        tax
        beq @key
        jmp enter

; Prints how many tiles are unseen, and leaves them in `pool`.
;   Clobbers: A, X, Y
put_unseen_count:
        jsr fill_pool
        ldx seat
        jsr take_from_pool
        jsr sum_pool
        jmp put_byte

; Prints the tiles in `pool`, each letter's together, on the rows below the message's
; first. The blanks come last.
;   Clobbers: A, X, Y
put_pool:
        lda #MESSAGE_ROW
        sta listed_square       ; the row
        lda #0
        sta room
        ldx #1
@face:  lda pool,x
        beq @next
        cmp room
        bcc @tile
        inc listed_square
        lda #1
        jsr to_listed_column
        lda #COLUMNS+1
        sta room
@tile:  txa
        bne @letter
        lda #BLANK
@letter:
        jsr put_tile
        dec room
        dec pool,x
        bne @tile
        dec room
        beq @next
        lda #' '
        jsr put
@next:  txa
        beq @done
        inx
        cpx #LETTERS+1
        bne @face
        ldx #0
        beq @face               ; always
@done:  rts
