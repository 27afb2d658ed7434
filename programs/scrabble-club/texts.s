; All that the game says, and its colours. ../scrabble/terminal.s describes the codes.

; Tiles are in reverse video, so that they stand out on a terminal with no colours.
; Nothing else on the board has a background.
styles:
PLAIN = STYLE
        .byte 0
        define_style BOLD,      ";1"
        define_style DIM,       ";2"
        define_style GOOD,      ";32"
        define_style WARNING,   ";1;31"
        define_style NEWS,      ";33"
        define_style WOOD,      ";7;33"
        define_style LIT_TILE,  ";7"
        define_style CURSOR,    ";7;32"
        define_style CYAN,      ";36"
        define_style BLUE,      ";94"
        define_style PINK,      ";35"
        define_style RED,       ";31"
        define_style BUTTON,    ";1;100"
        define_style CAPTION,   ";100"
        .assert * - styles <= INSERT - STYLE, error, "too many styles"

INSERT = $C0
inserts:
        define_insert ERASE,       erase_rest
        define_insert ROW_NUMBERS, put_row_numbers
        define_insert SETTINGS,    put_settings
        define_insert NAME,        put_name
        define_insert GIVEN_NAME,  put_given_name
        define_insert SEAT_NUMBER, put_seat_number
        define_insert TOTAL,       put_total
        define_insert BAG,         put_bag
        define_insert LAST_MOVE,   put_news
        define_insert NEWS_WORD,   put_news_word
        define_insert NEWS_SQUARE, put_news_square
        define_insert NEWS_POINTS, put_news_points
        define_insert HINT,        put_hint
        define_insert RANK,        put_rank
        define_insert MAIN_WORD,   put_main_word
        define_insert POINTS,      put_points
        define_insert ANY_BONUS,   put_bonus
        define_insert CROSS_WORDS, put_cross_words
        define_insert UNLISTED,    put_unlisted
        define_insert VERDICT,     put_verdict
        define_insert SELECTION,   put_selection
        define_insert PICKING,     put_picking
        define_insert MOVES,       put_moves
        define_insert MOVE_NUMBER, put_move_number
        define_insert MOVE_POINTS, put_move_points
        define_insert UNSEEN,      put_unseen_count
        define_insert POOL,        put_pool
        define_insert WINNER,      put_winner
        define_insert TALLY,       put_tally
        define_insert SETTLEMENTS, put_settlements
        define_insert SETTLEMENT,  put_settlement
        define_insert PLACE,       put_place
        .assert * - inserts <= $100 - INSERT, error, "too many inserts"

; The beginning of a message's second row.
.define BELOW AT, MESSAGE_ROW+1, 1

; ---- The screen

clear_text:                     ; with no cursor, and with clicks reported in decimal
        .byte PLAIN, ESC, "[?25l", ESC, "[?1000;1006h", ESC, "[2J", 0
farewell_text:
        .byte AT, MESSAGE_ROW, 1, PLAIN, ESC, "[J", ESC, "[?1000;1006l", ESC, "[?25h", 0
frame_text:
        .byte DIM, AT, BOARD_ROW-1, BOARD_COLUMN, " A  B  C  D  E  F  G  H  I  J  K  L  M  N  O"
        .byte ROW_NUMBERS, 0
park_text:
        .byte PLAIN, AT, ECHO_ROW, 1, 0
wipe_echo_text:                 ; SHIFT_IN undoes the echo of a Ctrl-N
        .byte AT, ECHO_ROW, 1, ERASE, SHIFT_IN, 0
wipe_bar_text:
        .byte ESC, "[J", 0
wipe_message_text:
        .byte BELOW, ERASE, 0
to_message_text:
        .byte AT, MESSAGE_ROW, 1, ERASE, 0
wipe_tray_text:
        .byte AT, TRAY_ROW, 1, ERASE, AT, TRAY_ROW+1, 1, ERASE, 0
to_tray_text:
        .byte AT, TRAY_ROW, 1, WOOD, 0
to_lower_tray_text:
        .byte AT, TRAY_ROW+1, 1, 0
bag_text:
        .byte AT, TRAY_ROW, BAG_COLUMN, DIM, "Bag", AT, TRAY_ROW+1, BAG_COLUMN, ERASE, BAG, 0
to_scores_text:
        .byte AT, SCORES_ROW, 1, 0
player_text:
        .byte NAME, " ", TOTAL, 0
gap_text:
        .byte PLAIN, " ", 0
three_spaces_text:
        .byte " "
two_spaces_text:
        .byte "  "
no_text:
        .byte 0
enter_text:     .byte "Enter ", 0
escape_text:    .byte " Esc  ", 0
backspace_text: .byte " Bksp ", 0

; By premium.
premium_lows:
        .lobytes plain_text, double_letter_text, triple_letter_text, double_word_text, triple_word_text
premium_highs:
        .hibytes plain_text, double_letter_text, triple_letter_text, double_word_text, triple_word_text
plain_text:         .byte DIM,  " . ", 0
double_letter_text: .byte CYAN, " 2L", 0
triple_letter_text: .byte BLUE, " 3L", 0
double_word_text:   .byte PINK, " 2W", 0
triple_word_text:   .byte RED,  " 3W", 0
centre_text:        .byte PINK, " * ", 0

; ---- The players

level_lows:     .lobytes easy_text, medium_text, expert_text
level_highs:    .hibytes easy_text, medium_text, expert_text
easy_text:      .byte "Easy", 0
medium_text:    .byte "Medium", 0
expert_text:    .byte "Expert", 0
you_text:       .byte "You", 0
guest_text:     .byte "Guest ", SEAT_NUMBER, 0

; ---- Setting up

.macro form_line line, label
        .byte AT, FORM_ROW+2*(line), FORM_COLUMN, BUTTON, " ", '1'+(line), " ", PLAIN, "  ", label
.endmacro

form_text:
        .byte AT, 2, FORM_COLUMN, WOOD, " S  C  R  A  B  B  L  E ", PLAIN, "  ", WOOD, " C  L  U  B "
        form_line 0, "First player"
        form_line 1, "Second player"
        form_line 2, "Third player"
        form_line 3, "Fourth player"
        form_line WORDS_LINE, "Unknown words"
        form_line TILES_LINE, "Tiles"
        .byte SETTINGS, 0
computer_text:   .byte NAME, " computer", 0
nobody_text:     .byte DIM, "nobody", 0
lenient_text:    .byte "Ask first", 0
strict_text:     .byte "Refuse", 0
bag_tiles_text:  .byte "On the screen", 0
real_tiles_text: .byte "Real: keep score", 0
welcome_text:
        .byte "Tap a line, or press its number, to change it.", 0
name_prompt:
        .byte "Player ", SEAT_NUMBER, "'s name, in up to 7 letters:", BELOW, BOLD, GIVEN_NAME, "_", 0

; ---- Moves

opening_text:    .byte "The first word must cover the centre.", 0
news_name_text:  .byte NEWS, NAME, " ", 0
played_text:     .byte "played ", BOLD, NEWS_WORD, NEWS, " at ", NEWS_SQUARE, " for ", NEWS_POINTS, 0
passed_text:     .byte "passed", 0
swapped_text:    .byte "swapped ", 0

thinking_text:
        .byte LAST_MOVE, BELOW, PLAIN, NAME, " is thinking ", 0
hand_over_text:
        .byte LAST_MOVE, BELOW, BOLD, NAME, PLAIN, " next. Others, look away!", 0
turn_prompt:
        .byte LAST_MOVE, BELOW, BOLD, NAME, PLAIN, ": pick a square (twice: down) and spell.", 0

moves_text:
        .byte AT, 1, 5, BOLD, "Moves", DIM, AT, 1, POINTS_COLUMN-1, "Points  Sum", MOVES, 0
move_text:
        .byte DIM, MOVE_NUMBER, " ", PLAIN, NAME, 0
listed_play_text:
        .byte BOLD, NEWS_WORD, PLAIN, MOVE_POINTS, 0
unseen_text:
        .byte "Unseen: ", BOLD, UNSEEN, PLAIN, ", of which ", BAG, " in the bag", NEWS, POOL, 0

; ---- Laying tiles

preview_text:
        .byte HINT, MAIN_WORD, PLAIN, " scores ", BOLD, POINTS, ANY_BONUS, BELOW, CROSS_WORDS, 0
hint_text:         .byte "Hint ", 0
colon_text:        .byte ": ", 0
bonus_text:        .byte NEWS, " Bingo!", 0
with_text:         .byte PLAIN, "with", 0
cross_points_text: .byte PLAIN, " ", POINTS, 0
more_text:         .byte "...", 0

nothing_selected_text: .byte WARNING, "Type a word, or tap tiles, first.", 0
on_a_tile_text:                 ; which find_squares never lets happen
off_the_board_text:    .byte WARNING, "That would run off the board.", 0
not_joined_text:       .byte NEWS, "It must reach a tile on the board.", 0
not_centred_text:      .byte NEWS, "It must reach the centre.", 0
lone_tile_text:        .byte NEWS, "Go on: a word has two letters or more.", 0
not_on_rack_text:      .byte WARNING, "You have no ", PICKING, " to play.", 0
none_left_text:        .byte WARNING, "There can be no ", PICKING, " to play.", 0
blank_question:        .byte "Which letter is the blank?", 0
refused_text:
        .byte WARNING, "Refused, since my word list lacks", BELOW, UNLISTED, 0
unknown_question:
        .byte "Play it anyway? My word list lacks", BELOW, WARNING, UNLISTED, 0

; ---- Hints

looking_text:   .byte "Looking ", 0
no_hint_text:   .byte "I find no play. Swap, or Pass (under More).", 0
no_racks_text:  .byte "I can't see a real rack.", 0
no_review_text: .byte "After a turn, this shows what was best.", 0
no_play_text:   .byte "I could have found no play on that turn.", 0
review_text:
        .byte "Best ", RANK, MAIN_WORD, PLAIN, " would score ", BOLD, POINTS
        .byte BELOW, PLAIN, "You scored ", VERDICT, 0
praise_text:    .byte ". ", GOOD, "I could do no better!", 0

; ---- Other commands

pass_question:  .byte "Pass this turn?", 0
swap_question:  .byte "Swap tiles this turn?", 0
swap_prompt:    .byte "Type or tap the tiles to swap.", 0
bag_low_text:   .byte WARNING, "Swapping needs 7 tiles in the bag.", 0
undo_question:  .byte LAST_MOVE, BELOW, PLAIN, "Take that back?", 0
end_question:   .byte "End the game now?", 0

save_question:  .byte "Start the tape. Save this as which game?", 0
saving_text:    .byte "Saving, which takes up to a minute...", 0
saved_text:     .byte "Game ", PLACE, " has gone to tape.", 0
load_question:  .byte "Start the tape. Load which game?", 0
loading_text:
        .byte "Listening for game ", PLACE, "...", BELOW, "To give up: RS, and G when KIM appears.", 0
not_loaded_text:
        .byte WARNING, "No game was loaded: it was missing, damaged,", BELOW
        .byte "or of a kind that this version doesn't know.", 0

; ---- The end

leftovers_prompt:
        .byte BOLD, NAME, PLAIN, ": type or tap the tiles left over.", BELOW, BOLD, SELECTION, "_", 0
result_text:     .byte BOLD, WINNER, SETTLEMENTS, 0
winner_text:     .byte "Winner: ", NAME, ", ", TALLY, ".", 0
tie_text:        .byte "The game is a tie.", 0
won_text:        .byte GOOD, "You win, ", TALLY, ".", SETTLEMENTS, 0
lost_text:       .byte BOLD, "The KIM-1 wins, ", TALLY, ".", SETTLEMENTS, 0
to_text:         .byte " to ", 0
comma_text:      .byte ", ", 0
settlement_text: .byte PLAIN, NAME, " ", NEWS, SETTLEMENT, 0
