; Where everything is kept. None of this is in the program's file.

; ---- Zero page
free .set $00

        variable way_back, 9            ; see start.s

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
        variable merit, 2               ; how well it is liked: never 0
        .assert free - word = PLAY_BYTES, error, "a play has changed its size"
        variable joined, 1              ; not 0 if it touches an old tile
        variable sum, 1
        variable multiplier, 1
        variable spelling, SIZE+1       ; a word to look up or print, ended by 0

; The rack in hand. Its tiles keep their slots while they are PICKED.
        variable rack, RACK_TILES+1     ; the last slot stands for a real game's box
        variable chosen, 1              ; how many tiles are in `selection`
        variable picking, 1             ; the tile that is about to join them
        variable seat, 1                ; whose turn it is

; A walk through the dictionary.
        variable root, 2
        variable node, 2
        variable edge, 1                ; the label of the edge that led to `node`
        variable wanted, 1
        variable count, 1+LETTERS       ; of the tiles not yet in `word`, by LETTER
blanks = count
        variable node_lows, SIZE+1      ; for each place in `word`: where the walk was
        variable node_highs, SIZE+1
        variable edge_offsets, SIZE+1
        variable squares, SIZE+1

; The search.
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
        variable judge, 2               ; the routine that works out `merit`
        variable best_merit, 2          ; what a play must beat to be kept
        variable ticks, 1
        variable spin, 1

; The screen, keyboard and cassette.
        variable text, 2
        variable vector, 2
        variable style, 1               ; the terminal's
        variable pen, 1                 ; the square that its cursor is at
        variable look, 1                ; of the square or slot being drawn
        variable number, 2
        variable width, 1
        variable saved_y, 1
        variable received, 1
        variable field, 1               ; which number of `report` is coming
        variable report, 3              ; from the mouse: button, column, row
        variable wheel, 1               ; spins while a key is awaited
        variable focus, 1               ; whether the cursor shows
        variable cursor, 1              ; a square
        variable origin, 1              ; the square at which a word is being typed
        variable heading, 1             ; RIGHT or DOWN, from there
        variable tape, 2                ; points into `record`

end_of_zero_page = free
seed = CHKHI                            ; 4 bytes of the monitor's: whatever they hold will do

        .assert free <= PCL, error, "zero page is full"

; ---- Pages with a byte for each square
free .set $2000

        variable fresh, $100            ; the tiles of the latest play, accepted or not
        variable shown, $100            ; how each square looks on the screen
        variable crossing, $100         ; the value of its cross word's tiles, or NO_CROSSING
        variable allowed, 4*$100        ; a bit for each letter that makes that a word
        variable depth, $100            ; see `survey`
        variable anchors, SQUARES       ; a list of squares
        variable apron, DOWN            ; EDGE, as the row above the first
        variable board, $100

; ---- The record: all that is saved of a game. Saved games must always load, so a
; change here needs a new VERSION, and code to read the old.
record = free
        variable signature, 5           ; "CLUB" and the version
        variable log_length, 1
        variable real_game, 1           ; bit 7: the tiles are on a table, not in here
        variable strict, 1              ; bit 7: unknown words are refused
        variable kind, SEATS_END
name        = kind + 1                  ; ended by 0
seat_rack   = name + NAME_LENGTH + 1
        variable log, 255+2             ; a CRC follows the moves

; ---- What follows from the record
        variable held, SEATS_END        ; by seat: how many tiles
score       = held + 1                  ; 2 bytes
        variable unplayed, 1+LETTERS    ; by LETTER: the tiles that are not on the board
        variable pool, 1+LETTERS        ; those of them that are in the bag, or unseen
        variable bag, 1                 ; how many tiles it holds
        variable players, 1
        variable people, 1              ; how many of them are a PERSON
        variable passes, 1              ; in a row
        variable idle_turns, 1          ; since a tile was last played
        variable moves, 1               ; how many have been replayed
        variable replayed, 1            ; and how many bytes of the log
        variable replay_end, 1

; The last of those moves.
        variable news_at, 1             ; its offset in the log
        variable news, 1                ; its first byte
        variable news_seat, 1
        variable news_square, 1         ; where its word begins
        variable news_points, 2
        variable news_word, SIZE+1      ; as `spelling`

; ---- By seat: a person's last turn, and what the end of the game did to the score
        variable review_at, SEATS_END   ; its offset in the log, or NO_MOVE
review_points = review_at + 1           ; 2 bytes
review_rack   = review_at + 3
        variable settlement, SEATS_END  ; 2 bytes, signed
leftovers     = settlement + 2          ; as `spelling`

; ---- The search's results, and the computer's thoughts
        variable best, (1+RANKS)*PLAY_BYTES     ; one play alone, and then a ranking
        variable first_play, 1          ; the offsets in `best` that a search fills
        variable last_play, 1
        variable faces, RACK_TILES      ; the rack's tiles by LETTER, each once
        variable face_count, 1
        variable target, 1              ; the score that the easy computer would like
        variable all_kept, RACK_TILES   ; for each of `faces`: how many the rack has
        variable best_kept, RACK_TILES  ; and how many a swap should keep
        variable swap_merit, 2
        variable ceilings, 2*(1+RACK_TILES)     ; by tiles played: the most that the rest are worth
        variable candidate, 1           ; an offset in `best`
        variable best_candidate, 1
        variable best_outcome, 2
        variable plies, 1
        variable thinker, 1             ; a seat
        variable other_rack, RACK_TILES

; ---- The dialogue
        variable selection, RACK_TILES  ; the tiles picked, in order; blanks have their LETTER
        variable slots, RACK_TILES      ; where on the rack each is
        variable first_square, 1        ; where the first of them lies
        variable next_square, 1         ; the one after the last
        variable refusal, 2             ; why they make no play; the high byte is 0 if they do
        variable viewer, 1              ; the seat of the person who last had a turn
        variable hint, 1                ; which of the ranking was shown last, from 1
        variable is_hint, 1             ; bit 7: it is on the board still
        variable tapped, 1              ; a square or a slot
        variable pressed, 2             ; the mouse's column and row; 0 while its button is up
        variable is_bar_lost, 1         ; bit 7: an echo has deleted a row
        variable is_loading, 1          ; bit 7
        variable is_finished, 1         ; bit 7: the game has just run to its end
        variable all_leftovers, 1       ; their value
        variable first_listed, 1        ; how many moves come before those in the list
        variable unlisted, 1            ; words of the play that the dictionary lacks
        variable listed_square, 1       ; the square being checked for one
        variable room, 1                ; columns left in a row
        variable crc, 2

; ---- What the screen shows, besides the board
        variable page, 2                ; a text in the board's place; the high byte is 0 if none
        variable message, 2
        variable tray, 1
        variable shown_rack, RACK_TILES
        variable shown_bag, 1
        variable bar, 1                 ; an offset in `bars`
        variable shown_bar, BUTTONS
        variable half, 1                ; of the two rows of the rack or the bar

end_of_variables = free
