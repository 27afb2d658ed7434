; The keypad routine of all three KIMdles. Each has its own `refresh`, which
; lights the display once and returns with Z clear if a key is down.

; Waits for a fresh key press, with the display lit. Up and down must each be
; seen twice running, so a key that is held, or that bounces, counts once.
;   Takes:    as refresh
;   Returns:  A = key code; Z set
;   Clobbers: X, Y, and whatever refresh changes
next_key:
        ; Wait for the last key to be let go.
        jsr refresh
        bne next_key
        jsr refresh
        bne next_key

        ; Wait for a new key, and ask the monitor which it is.
@up:    jsr refresh
        beq @up
        jsr refresh
        beq @up
        jsr GETKEY
        bne @up                 ; it came up again meanwhile
        rts
