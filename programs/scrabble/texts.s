; All that the game says, and its colours. terminal.s describes the codes.

; Tiles are in reverse video, so that they stand out on a terminal with no colours.
styles:
PLAIN = STYLE
        .byte 0
        define_style BOLD,      ";1"
        define_style ACCENT,    ";1;32"
        define_style LABEL,     ";36"
        define_style WARNING,   ";1;31"
        define_style NEWS,      ";33"
        define_style WOOD,      ";7;33"
        define_style LIT_TILE,  ";7"
        define_style CURSOR,    ";7;32"
        define_style DOT,       ";34"
        define_style CYAN,      ";30;46"
        define_style BLUE,      ";1;37;44"
        define_style PINK,      ";30;45"
        define_style RED,       ";30;41"
        .assert * - styles <= INSERT - STYLE, error, "too many styles"

INSERT = $D0
inserts:
        define_insert ERASE,       erase_rest
        define_insert ROW_NUMBERS, put_row_numbers
        define_insert EMPTY_PANEL, clear_panel
        define_insert CARD,        put_card
        define_insert NAME,        put_name
        define_insert SEAT_NUMBER, put_seat_number
        define_insert SCORE,       put_score
        define_insert HELD,        put_held
        define_insert NEWS_WORD,   put_news_word
        define_insert NEWS_POINTS, put_news_points
        define_insert BAG,         put_bag
        define_insert MAIN_WORD,   put_main_word
        define_insert POINTS,      put_points
        define_insert UNLISTED,    put_unlisted

; A key, and what it does.
.macro help key, meaning
        .byte BOLD, key, PLAIN, " ", meaning, "   "
.endmacro

.macro last_help key, meaning
        .byte BOLD, key, PLAIN, " ", meaning, 0
.endmacro

; ---- The screen

frame_text:
        .byte PLAIN, ESC, "[?25l", ESC, "[2J"
        .byte LABEL, AT, 1, BOARD_COLUMN, " A  B  C  D  E  F  G  H  I  J  K  L  M  N  O"
        .byte ROW_NUMBERS, AT, RACK_ROW, BAG_COLUMN, "Bag"
        .byte AT, 1, SIDE_COLUMN+2, WOOD, " S  C  R  A  B  B  L  E  ", 0
farewell_text:
        .byte AT, MESSAGE_ROW, 1, PLAIN, ESC, "[J", ESC, "[?25h", 0
park_text:
        .byte PLAIN, AT, ECHO_ROW, 1, 0
wipe_echo_text:                 ; SHIFT_IN undoes the echo of a Ctrl-N
        .byte AT, ECHO_ROW, 1, ERASE, SHIFT_IN, 0
next_slot_text:
        .byte ESC, "[C", 0
two_spaces_text:
        .byte "  "
no_text:
        .byte 0
bag_text:
        .byte AT, RACK_ROW+1, BAG_COLUMN, BOLD, BAG, 0

; By premium.
premium_lows:
        .lobytes plain_text, double_letter_text, triple_letter_text, double_word_text, triple_word_text
premium_highs:
        .hibytes plain_text, double_letter_text, triple_letter_text, double_word_text, triple_word_text
plain_text:         .byte DOT,  " . ", 0
double_letter_text: .byte CYAN, " 2L", 0
triple_letter_text: .byte BLUE, " 3L", 0
double_word_text:   .byte PINK, " 2W", 0
triple_word_text:   .byte RED,  " 3W", 0
centre_text:        .byte PINK, " * ", 0

; The hints can't be drawn again without a search, so in their place goes the key.
hints_panel:
        .byte PLAIN
key_text:
        .byte EMPTY_PANEL
        .byte AT, PANEL_ROW,   SIDE_COLUMN+2, CYAN, " 2L", PLAIN, " letter x2 ", PINK, " 2W", PLAIN, " word x2"
        .byte AT, PANEL_ROW+1, SIDE_COLUMN+2, BLUE, " 3L", PLAIN, " letter x3 ", RED,  " 3W", PLAIN, " word x3"
        .byte AT, PANEL_ROW+3, SIDE_COLUMN+3, LABEL, " 0", PLAIN, " ? (blank)"
        .byte AT, PANEL_ROW+4, SIDE_COLUMN+3, LABEL, " 1", PLAIN, " E A I O N R T L S U"
        .byte AT, PANEL_ROW+5, SIDE_COLUMN+3, LABEL, " 2", PLAIN, " D G        ", LABEL, " 3", PLAIN, " B C M P"
        .byte AT, PANEL_ROW+6, SIDE_COLUMN+3, LABEL, " 4", PLAIN, " F H V W Y  ", LABEL, " 5", PLAIN, " K"
        .byte AT, PANEL_ROW+7, SIDE_COLUMN+3, LABEL, " 8", PLAIN, " J X        ", LABEL, "10", PLAIN, " Q Z", 0

card_text:
        .byte EMPTY_PANEL, AT, PANEL_ROW, SIDE_COLUMN+2, LIT_TILE, "       FINAL SCORES       ", CARD, 0
combined_text:
        .byte LABEL, "Combined", 0

; ---- The players

name_text:  .byte PLAIN, NAME, 0
score_text: .byte BOLD, SCORE, 0

kind_lows:  .lobytes person_text, computer_text, easy_text
kind_highs: .hibytes person_text, computer_text, easy_text
person_text:   .byte "Player ", 0
computer_text: .byte "Computer ", 0
easy_text:     .byte "Easy computer ", 0

news_lows:  .lobytes no_text, played_text, passed_text, exchanged_text, left_text, went_out_text
news_highs: .hibytes no_text, played_text, passed_text, exchanged_text, left_text, went_out_text
played_text:    .byte NEWS, "  ", NEWS_WORD, " ", NEWS_POINTS, 0
passed_text:    .byte NEWS, "  passed", 0
exchanged_text: .byte NEWS, "  exchanged", 0
left_text:      .byte NEWS, "  left over: ", NEWS_WORD, " ", NEWS_POINTS, 0
went_out_text:  .byte NEWS, "  went out ", NEWS_POINTS, 0

; ---- Setting up

welcome_text:
        .byte LABEL, "New here? Press ENTER four times to play against the easy computer.", 0
go_back_text:
        last_help "Backspace", "start again"
bag_question:
        .byte ACCENT, "Keep score for a real game, with a board and tiles of your own?", 0
bag_answers:
        help "Y", "yes"
        last_help "N or ENTER", "no, play on the screen"
players_question:
        .byte ACCENT, "How many players, counting the computer?", 0
players_answers:
        help "1 2 3 4", "that many"
        last_help "ENTER", "two"
kind_question:
        .byte ACCENT, "Who is player ", SEAT_NUMBER, "?", 0
kind_answers:
        help "P", "a person"
        help "C", "the computer"
        help "E", "the easy computer"
        last_help "ENTER", "P first, then E"

; ---- A turn

rack_prompt:
        .byte ACCENT, NAME, ":", PLAIN, " press T and type your tiles, or put them in order left of <.", 0
rack_keys_text:
        help "A S", "cursor"
        help "SPACE", "pick or put back"
        help ", .", "slide"
        last_help "ENTER", "to the board"
board_prompt:
        .byte ACCENT, NAME, ":", PLAIN, " go to the square for your first tile, then press R or D.", 0
board_keys_text:
        help "A S", "left, right"
        help "W Z", "up, down"
        help "R", "play right"
        help "D", "play down"
        last_help "ENTER", "rack"
commands_text:
        help "T", "type tiles"
        help "H", "hints"
        help "E", "exchange"
        help "F", "forfeit turn"
end_command_text:
        last_help "*", "end game"
real_commands_text:
        help "T", "retype"
        help "H", "hints"
        help "E", "exchange"
        help "F", "forfeit"
real_end_commands_text:
        help "-", "undo last turn"
        last_help "*", "end game"

typing_prompt:
        .byte ACCENT, NAME, ":", PLAIN, " type the tiles to play, leaving out letters already on the board.", 0
real_typing_prompt:
        .byte ACCENT, NAME, ":", PLAIN, " type the new tiles; or just ENTER, to exchange or forfeit.", 0
computer_rack_prompt:
        .byte ACCENT, NAME, ":", PLAIN, " draw for it, and type until all ", HELD, " of its tiles are here.", 0
leftovers_prompt:
        .byte ACCENT, NAME, ":", PLAIN, " type the tiles left on the rack (", HELD, ", by my count).", 0
typing_keys_text:
        help "A-Z", "a tile"
        help "?", "a blank"
        help "Backspace", "take one back"
        last_help "ENTER", "done"

blank_question:
        .byte ACCENT, "Which letter does the blank stand for?", 0
blank_answers:
        help "A-Z", "that letter"
        last_help "Backspace", "take the play back"
play_question:
        .byte BOLD, MAIN_WORD, ACCENT, " scores ", BOLD, POINTS, ACCENT, ". Play it?", 0
unlisted_text:
        .byte WARNING, "Not in my word list:", BOLD, UNLISTED, 0
overrule_answers:
        help "Y", "play it anyway"
        last_help "N", "take it back"
more_text:
        .byte " ...", 0
exchange_question:
        .byte ACCENT, "Exchange tiles with the bag, and lose this turn?", 0
pass_question:
        .byte ACCENT, "Forfeit this turn?", 0
take_back_question:
        .byte ACCENT, "Undo the last turn?", 0
end_question:
        .byte ACCENT, "End the game now?", 0
yes_no_answers:
        help "Y", "yes"
        last_help "N", "no"

nothing_selected_text:
        .byte WARNING, "No tiles are picked. Press T and type them, or put them left of <.", 0
on_a_tile_text:
        .byte WARNING, "Start on an empty square. Tiles before it join your word anyway.", 0
off_the_board_text:
        .byte WARNING, "That would run off the board.", 0
not_joined_text:
        .byte WARNING, "That would not touch a tile on the board.", 0
not_centred_text:
        .byte WARNING, "The first word must cover the star, H8.", 0
lone_tile_text:
        .byte WARNING, "The first word needs two letters or more.", 0
bag_too_low_text:
        .byte WARNING, "An exchange needs seven tiles in the bag.", 0
not_on_rack_text:
        .byte WARNING, "There is no such tile left on your rack. For a blank, type ?.", 0
none_left_text:
        .byte WARNING, "The set has no more of that tile. For a blank, type ?.", 0
rack_full_text:
        .byte WARNING, "The rack holds only ", HELD, ".", 0

searching_text:
        .byte "Looking for words. Any key stops me.", 0
hints_stopped_text:
        .byte "Stopped.", 0
more_hints_text:
        .byte "Your rack makes these words, and more: press ", BOLD, "H", PLAIN, " again.", 0
all_hints_text:
        .byte "Your rack makes these words, and no more.", 0
no_hints_text:
        .byte "I can make no word from that rack alone.", 0

thinking_text:
        .byte NAME, " is thinking ", ACCENT, 0
watching_text:
        .byte NAME, " is next. Press ", BOLD, "*", PLAIN, " now to end the game.", 0

; ---- The end

winner_text:
        .byte ACCENT, "The game is over. ", BOLD, NAME, " wins!", 0
tie_text:
        .byte ACCENT, "The game is over. ", BOLD, "It is a tie!", 0
again_answers:
        help "N", "new game"
        last_help "Q", "quit to the monitor"
