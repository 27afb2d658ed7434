; Macros that hold the code to its fixed addresses.

; What unused bytes hold, as in an erased EPROM.
UNUSED = $FF

; Starts a routine at `address`, padding up to it. The code before must not run
; on into the padding.
.macro entry address
        .assert * <= address, error, "the code before this entry point overruns it"
        .res address - *, UNUSED
.endmacro

; Marks a fixed address that the code before runs straight into.
.macro falls_into address
        .assert * = address, error, "the code before this entry point must end exactly at it"
.endmacro
