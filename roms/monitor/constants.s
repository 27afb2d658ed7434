; Values private to the monitor.

; Port B. Bit 0 is the teletype's line, bits 1-4 select a key row or a digit,
; bit 5 shuts off the teletype and tape inputs, and bit 7 is the tape.
tty_mark        = %00000001
inputs_off      = %00100000
tape_level      = %10000000
select_row_0    = 0 * 2 + tty_mark
select_jumper   = 3 * 2 + tty_mark
select_digit_0  = 4 * 2 + tty_mark
port_b_idle     = select_jumper
port_b_deaf     = port_b_idle + inputs_off
port_b_outputs  = %00111111

; Port A. Bits 0-6 are the key columns or the segments, and bit 7 is the
; teletype's keyboard. While port B is idle, bit 0 is low if the TTY jumper is
; closed.
seven_lines     = %01111111
jumper_bit      = %00000001
tty_in_bit      = %10000000
keys_per_row    = 7

; ASCII.
char_no_tty     = $01           ; GETCH's answer while the jumper is open
char_eot        = $04
char_lf         = $0A
char_cr         = $0D
char_xoff       = $13
char_syn        = $16
char_semicolon  = $3B
char_rubout     = $7F
ascii_bits      = %01111111

; How many of the bytes at TOP make each message, less one, for PRTST.
say_newline     = 7
say_kim         = say_newline + 3
say_loaded      = say_kim + 2
say_error       = say_loaded + 5

; The stub at VEB: one instruction on the running address, then a way back.
stub_opcode     = VEB
stub_address    = VEB + 1
stub_exit       = VEB + 3
opcode_lda      = $AD
opcode_sta      = $8D
opcode_rts      = $60

; The cassette routines' uses of SAVX. Programs read these cells.
tape_byte       = SAVX          ; reading: collects hex digits
tape_char       = SAVX + 1      ; reading: collects bits
reader_x        = SAVX + 2
writer_x        = SAVX
writer_y        = SAVX + 1
