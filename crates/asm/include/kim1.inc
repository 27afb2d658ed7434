; The KIM-1's names. Plain assignments only, so that any 6502 assembler can read them.

; ---- The monitor's cells in zero page
PCL      = $EF          ; saved program counter, low
PCH      = $F0          ; and high
PREG     = $F1          ; saved status register
SPUSER   = $F2          ; saved stack pointer
ACC      = $F3          ; saved A
YREG     = $F4          ; saved Y
XREG     = $F5          ; saved X
CHKHI    = $F6          ; paper tape checksum, high
CHKSUM   = $F7          ; and low
INL      = $F8          ; hex input buffer, low
INH      = $F9          ; and high; the display's right two digits
POINTL   = $FA          ; open address, low; the middle two digits
POINTH   = $FB          ; and high; the left two digits
TEMP     = $FC          ; scratch for the display, the keypad and PRTBYT
TMPX     = $FD          ; holds X while the teletype is busy
CHAR     = $FE          ; the teletype character on its way
MODE     = $FF          ; zero when the keypad enters data, else addresses

; ---- The 6530-003, free for the user
PAD      = $1700        ; port A
PADD_USER = $1701       ; port A directions, 1 for output (PADD is the system's)
PBD      = $1702        ; port B
PBDD_USER = $1703       ; port B directions
TIM1T    = $1704        ; write to start the timer, a count each cycle
TIM8T    = $1705        ; each 8 cycles
TIM64T   = $1706        ; each 64 cycles
TIMKT    = $1707        ; each 1024 cycles
TIMRDT   = $1706        ; read the count
TIMRDI   = $1707        ; read the flag, bit 7 set once time is up
TIM1TI   = $170C        ; as TIM1T, with the interrupt on PB7 enabled
TIM8TI   = $170D        ; as TIM8T, likewise
TIM64TI  = $170E        ; as TIM64T, likewise
TIMKTI   = $170F        ; as TIMKT, likewise

; ---- The 6530-002, wired to the display, keypad, teletype and cassette
SAD      = $1740        ; port A, segments out and key columns in; teletype in on bit 7
PADD     = $1741        ; port A directions, 1 for output
SBD      = $1742        ; port B, digit or key row in bits 1-4; teletype out 0, tape 7
PBDD     = $1743        ; port B directions
CLK1T    = $1744        ; write to start the timer, a count each cycle
CLK8T    = $1745        ; each 8 cycles
CLK64T   = $1746        ; each 64 cycles
CLKKT    = $1747        ; each 1024 cycles
CLKRDT   = $1746        ; read the count
CLKRDI   = $1747        ; read the flag, bit 7 set once time is up
CLK1TI   = $174C        ; as CLK1T, with the interrupt on PB7 enabled
CLK8TI   = $174D        ; as CLK8T, likewise
CLK64TI  = $174E        ; as CLK64T, likewise
CLKKTI   = $174F        ; as CLKKT, likewise

; ---- The monitor's cells in the 6530s' RAM
CHKL     = $17E7        ; cassette checksum, low
CHKH     = $17E8        ; and high
SAVX     = $17E9        ; three bytes of cassette scratch
VEB      = $17EC        ; six bytes of code that move each cassette byte
CNTL30   = $17F2        ; teletype bit time, low
CNTH30   = $17F3        ; and high
TIMH     = $17F4        ; DELAY's counter
SAL      = $17F5        ; first address to save, low
SAH      = $17F6        ; and high
EAL      = $17F7        ; last address to save plus one, low
EAH      = $17F8        ; and high
ID       = $17F9        ; number of the cassette record
NMIV     = $17FA        ; where NMI, ST and single step go; usually SAVE
RSTV     = $17FC        ; reserved
IRQV     = $17FE        ; where IRQ and BRK go; usually SAVE

; ---- Cassette routines
DUMPT    = $1800        ; save SA up to EA as record ID
DISPZ    = $185C        ; enter the monitor showing 0000
LOADT    = $1873        ; load record ID
LOADSYNC = $188C        ; LOADT, with VEB and the checksum as they are
LOADNEXT = $190F        ; where VEB returns to while loading
LOADOK   = $1925        ; end a good load, showing 0000
LOADT9   = $1929        ; end a bad load, showing FFFF
INTVEB   = $1932        ; point VEB at SA and clear the checksum
KEEPVEB  = $193E        ; INTVEB, with VEB's address as it is
CLRCHKT  = $1943        ; clear the cassette checksum
CHKT     = $194C        ; add A to the cassette checksum
OUTBTC   = $195E        ; CHKT, then OUTBT
OUTBT    = $1961        ; record A as two hex digits
HEXOUT   = $196F        ; record A's low four bits as a hex digit
OUTCHT   = $197A        ; record the character in A
ONE      = $199E        ; record a burst of the high tone
ZRO      = $19C4        ; record a burst of the low tone
INCVEB   = $19EA        ; step VEB's address
RDBYT    = $19F3        ; read two hex digits into A
PACKT    = $1A00        ; shift the hex digit in A into SAVX
RDCHT    = $1A24        ; read a character into A
RDBIT    = $1A41        ; read a bit into bit 7 of A
PLLCAL   = $1A6B        ; sound the calibration tone for ever

; ---- Ways into the monitor
SAVE     = $1C00        ; from an interrupt, saving the registers
SAVE1    = $1C05        ; from a JSR, saving all but A and the status
SAVESPX  = $1C14        ; saving only X, as the stack pointer
NMIT     = $1C1C        ; jump through NMIV
IRQT     = $1C1F        ; jump through IRQV
RST      = $1C22        ; reset
DETCPS   = $1C2A        ; measure the teletype's speed
START    = $1C4F        ; the usual way for a program to end
CLEAR    = $1C64        ; empty the input buffer, then READ
READ     = $1C6A        ; wait for a teletype command
TTYKB    = $1C77        ; the keypad monitor
LOAD     = $1CE7        ; read a paper tape (the L command)
DUMP     = $1D42        ; punch a paper tape (the Q command)
NLSHOW1  = $1DAC        ; CRLF, then SHOW1
SHOW1    = $1DAF        ; print the open address and its byte, then CLEAR
GOEXEC   = $1DC8        ; run from the open address with the saved registers

; ---- Teletype routines
PRTPNT   = $1E1E        ; print the open address
CRLF     = $1E2F        ; start a new line
PRTST    = $1E31        ; print from TOP+X down to TOP
PRTBYT   = $1E3B        ; print A as two hex digits
HEXTA    = $1E4C        ; print A's low four bits as a hex digit
GETCH    = $1E5A        ; wait for a character, into A
INITS    = $1E88        ; address mode, then INIT1
INIT1    = $1E8C        ; idle the ports, clear decimal mode, mask IRQ
INITX    = $1E8E        ; INIT1, with PADD taken from X
OUTSP    = $1E9E        ; print a space
OUTCH    = $1EA0        ; print the character in A
DELAY    = $1ED4        ; wait one bit time
DEHALF   = $1EEB        ; wait half of one

; ---- Keypad and display routines
AK       = $1EFE        ; A is not zero if a key is down
ONEKEY   = $1F02        ; AK for Y rows, from the one that X selects
SCAND    = $1F19        ; SCANDS, showing the open address and its byte
SCANDS   = $1F1F        ; light POINTH, POINTL and INH once, then AK
SCANPART = $1F28        ; SCANDS for Y bytes, from the digit that X selects
DISPOFF  = $1F3D        ; write X to SBD, then KEYIN
KEYIN    = $1F40        ; make port A an input, then AK
CONVD    = $1F48        ; light hex digit A where X selects, and step X
SEGOUT   = $1F4E        ; CONVD for the segments in A; loads Y from TEMP
INCPT    = $1F63        ; step the open address
GETKEY   = $1F6A        ; the code of the key that is down into A, or KEY_NONE
KEYCODE  = $1F7A        ; the code for column bits A in the row that X gives

; ---- Other routines, and tables
CHK      = $1F91        ; add A to the paper tape checksum
GETBYT   = $1F9D        ; read two hex digits from the teletype into A
PACK     = $1FAC        ; shift the hex digit in A into the input buffer
OPEN     = $1FCC        ; open the address in the input buffer
TOP      = $1FD5        ; the monitor's messages, backwards
TABLE    = $1FE7        ; segments of the digits 0 to F

; ---- What GETKEY returns, after $00 to $0F for the hex keys
KEY_AD   = $10          ; address mode
KEY_DA   = $11          ; data mode
KEY_PLUS = $12          ; next address
KEY_GO   = $13          ; run
KEY_PC   = $14          ; recall the program counter
KEY_NONE = $15          ; no key is down
