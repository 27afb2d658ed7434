; Where everything is kept. None of this is in the program's file.

; ---- Zero page
free .set $00

; Scratch, for routines that call no other that uses the same byte.
        variable index, 1
        variable offset, 1
        variable value, 1

; The play in hand. `word` is its main word, with the OLD tiles in it.
        variable word, SIZE
        variable length, 1
        variable square, 1              ; the one after the word's last
        variable step, 1                ; RIGHT or DOWN, along the word
        variable cross_step, 1          ; the other one
        variable placed, 1              ; how many of its tiles are new
        variable points, 2
        variable joined, 1              ; not 0 if it touches an old tile
        variable sum, 1
        variable multiplier, 1
        variable spelling, SIZE+1       ; a word to look up or print, ended by 0

; The rack in hand: its tiles, and the MARKER among them.
        variable rack, RACK_TILES+1
        variable rack_items, 1
selection = rack                        ; the tiles before the MARKER

; A walk through the dictionary.
        variable node, 2
        variable edge, 1                ; the first byte of the edge that led to `node`
        variable wanted, 1
        variable count, 1+LETTERS       ; of the tiles not yet in `word`, by LETTER
blanks = count
        variable node_lows, SIZE+1      ; for each place in `word`: where the walk was
        variable node_highs, SIZE+1
        variable edge_offsets, SIZE+1
        variable squares, SIZE+1

; The computer's search.
        variable plane, 2               ; points to a page of `allowed`
        variable anchor_plane, 2
        variable anchor_bit, 1
        variable anchor_index, 1
        variable anchor_node, 2
        variable anchor_edge, 1
        variable here, 1                ; the square being surveyed
        variable cross_start, 1         ; the first square of its cross word
        variable reach, RACK_TILES+1    ; how many of `anchors` can take the Nth tile
        variable rack_blanks, 1
        variable merit, 2
        variable ticks, 1
        variable spin, 1

; Hints.
        variable hint_length, 1         ; the next page begins with words this long
        variable hints_shown, 2         ; but for this many of them
        variable hints_to_skip, 2
        variable filled, RACK_TILES+1   ; the bytes in each length's bucket
        variable bucket, 2
        variable hint_row, 1
        variable hint_room, 1           ; columns left in that row
        variable hint_stack, 1
hint_nodes = squares                    ; a pointer for each place: see anagrams.s

; The screen and keyboard.
        variable text, 2
        variable vector, 2
        variable style, 1               ; the terminal's
        variable pen, 1                 ; the square or slot that its cursor is at
        variable look, 1                ; of the square or slot being drawn
        variable half, 1                ; of the rack's two rows
        variable number, 2
        variable width, 1
        variable saved_y, 1
        variable received, 1
        variable focus, 1               ; which cursor shows
        variable cursor, 1              ; a square
        variable caret, 1               ; an item of the rack
        variable wheel, 1               ; spins while a key is awaited

end_of_zero_page = free
seed = CHKHI                            ; 4 bytes of the monitor's: whatever they hold will do

        .assert free <= PCL, error, "zero page is full"

; ---- The state of the game: two pages, which take_back_turn can restore
free .set $2000
game = free

        variable seats, MAX_PLAYERS*SEAT_BYTES
kind        = seats
held        = seats + 1                 ; tiles; in a real game, not all are known
score       = seats + 2                 ; 2 bytes, signed
seat_rack   = seats + 4                 ; `rack` and `rack_items`, between turns
news        = seats + 13
news_points = seats + 14                ; 2 bytes, signed
news_word   = seats + 16                ; as `spelling`

        variable seat, 1                ; whose turn it is
        variable seats_end, 1           ; the offset after the last player's
        variable people, 1              ; how many of them are a PERSON
        variable real_game, 1           ; bit 7: the tiles are on a table, not in here
        variable bag, 1                 ; how many tiles it holds
        variable pool, 1+LETTERS        ; by LETTER: tiles on neither board nor known rack
        variable passes, 1              ; in a row
        variable idle_turns, 1          ; since a tile was last played

free .set game + $100 - DOWN
        variable apron, DOWN            ; EDGE, as the row above the first
        variable board, $100

        variable last_turn, $200        ; those two pages, before the last turn's move

; ---- Pages with a byte for each square
        variable fresh, $100            ; the tiles of the latest play, approved or not
        variable shown, $100            ; how each square looks on the screen
        variable crossing, $100         ; the value of its cross word's tiles, or NO_CROSSING
        variable allowed, 4*$100        ; a bit for each letter that makes that a word
        variable depth, $100            ; see `survey`
        variable anchors, $100          ; a list of squares

; A page for each length of hint, from 2. No search is on while they are in use.
buckets = crossing

; ---- The rest
        variable can_take_back, 1       ; bit 7: last_turn is good
        variable shown_rack, RACK_TILES+1
        variable lines, 2*4             ; the texts on show: see show_line
        variable best, points+2-word    ; the computer's choice: `word` to `points`
        variable best_merit, 2
        variable leftovers, 2           ; the value of all the racks at the end
        variable unlisted, 1            ; words of the play that the dictionary lacks
        variable listed_square, 1       ; the square being checked for one
        variable prompt, 2              ; type_tiles's

end_of_variables = free
