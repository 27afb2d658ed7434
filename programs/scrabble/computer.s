; The computer's turn: it weighs every legal play.
;
; The method is Appel and Jacobson's. A play must cover an anchor, an empty square
; next to a tile. A survey finds the anchors and which letters each one's cross
; word allows; then words grow through the dictionary and along the board at once,
; so that only beginnings of real words are ever tried.
;
; It differs in one way, which saves most of the time. The rack's beginnings of
; words are made once and offered to every anchor, not made again for each.

EASY_POINTS = 12                ; the easy computer plays whatever scores nearest this
MAX_IDLE    = 12                ; turns without a play, after which exchanging is no use
PAUSE       = 255               ; for a watcher, in await_key_briefly's units

computer_turn:
        bit real_game
        bpl @dealt
        jsr ask_for_rack
        jmp @think
@dealt: lda people
        bne @think
        jsr let_watcher_in
@think: with no_text, set_keys
        with no_text, set_commands
        with thinking_text, tell
        jsr select_none
        jsr find_best_play
play_found:
        lda best+placed-word
        beq no_play
        ldx #points+1-word
@copy:  lda best,x
        sta word,x
        dex
        bpl @copy
@pick:  inx
        cpx length
        beq @play
        lda word,x
        cmp #OLD
        bcs @pick
        cmp #BLANK
        bcc @tile
        lda #BLANK
@tile:  stx offset
        jsr pick_tile
        ldx offset
        bpl @pick               ; always
@play:  jsr show_play
        jmp play_turn

no_play:
        lda bag
        cmp #RACK_TILES
        bcc @pass
        lda idle_turns
        cmp #MAX_IDLE
        bcs @pass
        jsr select_all
        jmp exchange_turn
@pass:  jmp pass_turn

; In a real game, has someone type the tiles that were drawn for the computer.
;   Clobbers: A, X, Y
ask_for_rack:
        lda #NO_FOCUS
        sta focus
        jsr select_all
        jsr show_typing_commands
        with computer_rack_prompt, type_tiles
        cmp #ENTER
        beq @count
        jsr typing_command
        jmp ask_for_rack
@count: ldx seat
        lda held,x
        cmp rack_items          ; which counts the marker too
        bcs ask_for_rack
        rts

; When only computers play, waits a moment for a key that would end the game.
;   Clobbers: A, X, Y
let_watcher_in:
        jsr draw_rack
        with watching_text, tell
        with no_text, set_keys
        with no_text, set_commands
        jsr listen
        ldy #PAUSE
        jsr await_key_briefly
        bcs @none
        jsr take_key
        cmp #'*'
        bne @done
        jmp offer_to_end
@none:  jmp stop_listening
@done:  rts

; Searches the whole board, in both directions.
;   Returns:  best, whose `placed` is 0 if there is no play
;   Clobbers: A, X, Y
find_best_play:
        jsr count_rack
        lda blanks
        sta rack_blanks
        lda #0
        sta best_merit
        sta best_merit+1
        sta best+placed-word
        sta length
        sta plane
        sta anchor_plane
        lda #RIGHT
        jsr @one_way
        lda board+CENTRE
        beq @done               ; an empty board is the same both ways
        lda #DOWN
@one_way:
        jsr set_step
        jsr survey
        jsr list_anchors
        jsr go_to_root
        jsr longer_beginnings
        jmp continue_old_words
@done:  rts

; ---- The survey

; Fills in `crossing` and `allowed` for each empty square, and `depth`: how far
; into a word an anchor can be, with only new tiles and no other anchor before it.
; Other squares have a depth of 0.
;   Clobbers: A, X, Y
survey: ldx #SQUARES
@square:
        dex
        lda #0
        sta depth,x
        lda board,x
        bne @next
        lda #NO_CROSSING
        sta crossing,x
        jsr allow               ; every letter
        jsr is_anchor
        beq @next
        jsr check_crossing
        jsr measure_depth
        ldx here
@next:  txa
        bne @square
        rts

; Sets all four bytes of square X's `allowed` to A.
allow:  sta allowed,x
        sta allowed+$100,x
        sta allowed+$200,x
        sta allowed+$300,x
        rts

; Whether the empty square X is an anchor. CENTRE is the first play's.
;   Returns:  Z set if not
;   Clobbers: A
is_anchor:
        cpx #CENTRE
        beq @centre
        lda board-RIGHT,x
        ora board+RIGHT,x
        ora board-DOWN,x
        ora board+DOWN,x
        and #TILE
        rts
@centre:
        txa
        rts

; Sets the depth of the anchor `here`.
;   Clobbers: A, X, Y
measure_depth:
        ldx here
        lda allowed,x
        ora allowed+$100,x
        ora allowed+$200,x
        ora allowed+$300,x
        beq @done               ; nothing on the rack can go there
        ldy #0
@back:  iny
        cpy #RACK_TILES
        beq @store
        backward step
        lda board,x
        bmi @store
        bne @done               ; a tile, so this one is for continue_old_words
        jsr is_anchor
        beq @back
@store: tya
        ldx here
        sta depth,x
@done:  rts

; Finds which of the rack's letters would make a cross word on square X.
;   Returns:  crossing, allowed; here = X
;   Clobbers: A, X, Y
check_crossing:
        jsr sum_crossing
        cmp #NO_CROSSING
        beq checked_crossing
        lda #0
        jsr allow
        jsr go_to_root
        lda cross_start
        jsr follow_cross_tiles
        bcc try_cross_letters
checked_crossing:
        rts
try_cross_letters:
        try_each_tile finish_cross_word, 0

; Allows the letter in `word` if it makes a word with the tiles after `here`.
finish_cross_word:
        lda here
        clc
        adc cross_step
        jsr follow_cross_tiles
        bcs @done
        jsr is_word
        bcs @done
        lda word
        and #LETTER
        tax
        lda plane_of,x
        sta plane+1
        ldy here
        lda (plane),y
        ora bit_of,x
        sta (plane),y
@done:  rts

; Follows the tiles from square A to the next gap in the cross direction.
;   Returns:  C set if no word goes on that way
;   Clobbers: A, X, Y
follow_cross_tiles:
        sta index
        tax
        lda board,x
        and #TILE
        clc
        beq @done
        jsr follow_letter
        bcs @done
        lda index
        adc cross_step
        jmp follow_cross_tiles
@done:  rts

; Lists the anchors, deepest first.
;   Returns:  anchors, reach
;   Clobbers: A, X, Y
list_anchors:
        ldy #0
        lda #RACK_TILES
@depth: ldx #SQUARES
@square:
        cmp depth-1,x
        bne @next
        pha
        txa
        sbc #1                  ; CMP set the carry
        sta anchors,y
        iny
        pla
@next:  dex
        bne @square
        tax
        sty reach,x
        dex
        txa
        bne @depth
        rts

; ---- Growing words

; Offers the beginning in `word` to each anchor that could hold its last tile, and
; then goes on to longer beginnings.
offer_beginning:
        ldx length
        lda word-1,x
        and #LETTER
        tay
        lda plane_of,y
        sta anchor_plane+1
        lda bit_of,y
        sta anchor_bit
        lda reach,x
        bne @offer
        rts                     ; no anchor is so deep
@offer: tax
        copy_word node, anchor_node
        lda edge
        sta anchor_edge
@anchor:
        ldy anchors-1,x
        lda (anchor_plane),y
        and anchor_bit
        beq @next
        stx anchor_index
        sty square
        jsr extend
        copy_word anchor_node, node
        lda anchor_edge
        sta edge
        ldx anchor_index
@next:  dex
        bne @anchor
longer_beginnings:
        try_each_tile offer_beginning, 0

; Grows words that begin with tiles already on the board.
;   Clobbers: A, X, Y
continue_old_words:
        ldx #SQUARES
@square:
        dex
        stx here
        lda board,x
        and #TILE
        beq @next
        backward step
        lda board,x
        and #TILE
        bne @next
        stx square
        jsr go_to_root
        jsr extend
@next:  ldx here
        bne @square
        rts

; Weighs every play that continues `word`, whose last tile is on `square`.
;   Clobbers: A, X, Y, node, edge, square
extend: dec ticks
        bne @step
        jsr show_life
@step:  lda square
        clc
        adc step
        sta square
        tax
        lda board,x
        and #TILE
        beq @gap
        ldx length              ; an old tile: the word must take it in
        ora #OLD
        sta word,x
        jsr follow_letter
        bcs @done
        inc length
        jsr extend
        dec length
@done:  rts
@gap:   lda edge
        and #ENDS_WORD
        beq @longer
        jsr weigh_word
        ldx square
@longer:
        lda board,x
        bmi @done               ; EDGE
        try_each_tile extend, 1

; Turns a little wheel at the end of the message.
;   Clobbers: A, X
show_life:
        inc spin
        lda spin
        and #3
        tax
        lda @spokes,x
        jsr put
        lda #BACKSPACE
        jmp put
@spokes:
        .byte '|', '/', '-', $5C

; ---- Weighing them

; Weighs `word`. Where it has a letter both as a tile and as a blank, it matters
; which goes where, so every arrangement is weighed. Blanks start out the later.
;   Clobbers: A, X, Y
weigh_word:
        lda blanks
        cmp rack_blanks
        beq weigh_play
        ldx #0
@arrange:                       ; the blanks from X on
        txa
        pha
        jsr weigh_play
        pla
        tax
@blank: cpx length
        bcs @done
        lda word,x
        and #OLD|BLANK
        cmp #BLANK
        bne @next
        txa
        tay
@twin:  dey
        bmi @next
        lda word,x
        eor word,y
        cmp #BLANK
        bne @twin
        jsr @swap
        txa
        pha
        tya
        pha
        inx
        jsr @arrange
        pla
        tay
        pla
        tax
        jsr @swap
        jmp @twin
@next:  inx
        bne @blank              ; always

@swap:  lda word,x
        eor #BLANK
        sta word,x
        lda word,y
        eor #BLANK
        sta word,y
@done:  rts

; Keeps the play in hand if it is the best so far. Of two as good, the one that
; uses more tiles opens the board more.
;   Clobbers: A, X, Y
weigh_play:
        jsr score_play
        lda placed
        beq @done               ; a word that was there already
        copy_word points, merit
        ldx seat
        lda kind,x
        cmp #EASY
        bne @compare
        jsr easy_merit
@compare:
        lda best+placed-word
        cmp placed
        lda best_merit
        sbc merit
        lda best_merit+1
        sbc merit+1
        bcs @done
        copy_word merit, best_merit
        ldx #points+1-word
@copy:  lda word,x
        sta best,x
        dex
        bpl @copy
@done:  rts

; Makes `merit` the higher, the nearer `points` is to EASY_POINTS.
;   Clobbers: A
easy_merit:
        sec
        lda #EASY_POINTS-1
        sbc points
        sta merit
        lda #0
        sbc points+1
        sta merit+1
        bcc @done               ; -1 less the excess
        lda points              ; -1 less the shortfall
        sbc #EASY_POINTS+1
        sta merit
        dec merit+1
@done:  rts
