; The BIOS data area, as offsets in its segment, and the ports and macros that both BIOSes use.

DATA_SEGMENT            equ 0x40

EQUIPMENT               equ 0x10
  EQUIPMENT_FLOPPY      equ 0x01
  EQUIPMENT_X87         equ 0x02
  EQUIPMENT_MOUSE       equ 0x04
  EQUIPMENT_COLOUR      equ 0x20
  EQUIPMENT_MONO        equ 0x30
MEMORY_KILOBYTES        equ 0x13
SHIFTS                  equ 0x17
  RIGHT_SHIFT           equ 0x01
  LEFT_SHIFT            equ 0x02
  CTRL                  equ 0x04
  ALT                   equ 0x08
  SCROLL_LOCK           equ 0x10        ; these four are toggles here, and keys in KEYS_HELD
  NUM_LOCK              equ 0x20
  CAPS_LOCK             equ 0x40
  INSERT                equ 0x80
KEYS_HELD               equ 0x18
  LEFT_CTRL             equ 0x01
  LEFT_ALT              equ 0x02
  SYSTEM_REQUEST        equ 0x04
  PAUSED                equ 0x08
KEYPAD_NUMBER           equ 0x19
KEY_HEAD                equ 0x1A
KEY_TAIL                equ 0x1C
KEY_BUFFER              equ 0x1E
KEY_BUFFER_SIZE         equ 32
MOTORS                  equ 0x3F
MOTOR_TICKS             equ 0x40
VIDEO_MODE              equ 0x49
COLUMNS                 equ 0x4A
PAGE_SIZE               equ 0x4C
PAGE_START              equ 0x4E
CURSORS                 equ 0x50        ; column and row, for each of eight pages
CURSOR_SHAPE            equ 0x60
ACTIVE_PAGE             equ 0x62
CRTC_PORT               equ 0x63
CGA_MODE                equ 0x65
  CGA_BLINK             equ 0x20
CGA_COLOUR              equ 0x66
  CGA_BRIGHT            equ 0x10
  CGA_CYAN_PALETTE      equ 0x20
TICKS                   equ 0x6C
MIDNIGHT                equ 0x70
BREAK_FLAG              equ 0x71
PORT_TIMEOUTS           equ 0x78
KEY_BUFFER_START        equ 0x80
KEY_BUFFER_END          equ 0x82
LAST_ROW                equ 0x84
CHARACTER_HEIGHT        equ 0x85
VIDEO_CONTROL           equ 0x87
  EXACT_CURSOR          equ 0x01
  MONO_ACTIVE           equ 0x02
  MEMORY_256K           equ 0x60
  KEPT_MEMORY           equ 0x80
VIDEO_SWITCHES          equ 0x88
VIDEO_OPTIONS           equ 0x89
  VGA_ACTIVE            equ 0x01
  GRAY_SUMMING          equ 0x02
  MONO_MONITOR          equ 0x04
  KEEP_PALETTE          equ 0x08
  LINES_400             equ 0x10
  DISPLAY_SWITCHING     equ 0x40
  LINES_200             equ 0x80
DISPLAY_INDEX           equ 0x8A
KEYBOARD_MODE           equ 0x96
  AFTER_E1              equ 0x01
  AFTER_E0              equ 0x02
  RIGHT_CTRL            equ 0x04
  RIGHT_ALT             equ 0x08
  ENHANCED_KEYBOARD     equ 0x10
KEYBOARD_LIGHTS         equ 0x97
  LIGHTS                equ 0x07
  ACKNOWLEDGED          equ 0x10
WAIT_FLAG_POINTER       equ 0x98
WAIT_MICROSECONDS       equ 0x9C
WAIT_STATE              equ 0xA0
  WAITING               equ 0x01
  WAIT_OVER             equ 0x80
VIDEO_POINTERS          equ 0xA8

TIMER_0                 equ 0x40
TIMER_1                 equ 0x41
TIMER_2                 equ 0x42
TIMER_COMMAND           equ 0x43
SYSTEM_PORT_B           equ 0x61
  SPEAKER_ON            equ 0x03
  REFRESH_TOGGLE        equ 0x10

; outb PORT, VALUE for a port below 100h. Changes AL.
%macro outb 2
        mov al, %2
        out %1, al
%endmacro

; on REGISTER, VALUE, LABEL: jumps if they are equal.
%macro on 3
        cmp %1, %2
        je %3
%endmacro

%macro load_data_segment 0
        push DATA_SEGMENT
        pop ds
%endmacro
