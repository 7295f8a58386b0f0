# Writes the file INPUT to OUTPUT as C: the dc_rom called dc_NAME_rom.
file(READ "${INPUT}" hex HEX)
string(REGEX REPLACE "(................................)" "\\1\n" hex "${hex}")
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${hex}")
file(WRITE "${OUTPUT}" "#include \"roms.h\"\nstatic const uint8_t bytes[] = {\n${bytes}};\n"
                       "const dc_rom dc_${NAME}_rom = {bytes, sizeof bytes};\n")
