/* The machine has only RAM. Its first part stands in for flash. */
MEMORY {
  FLASH : ORIGIN = 0x80000000, LENGTH = 256K
  RAM : ORIGIN = 0x80100000, LENGTH = 16M
}
ENTRY(reset)
SECTIONS {
  .text : { KEEP(*(.reset)) *(.text* .rodata* .srodata*) } > FLASH
  .data : ALIGN(4) { data_start = .; *(.data* .sdata*) data_end = .; } > RAM AT > FLASH
  data_load = LOADADDR(.data);
  .bss (NOLOAD) : ALIGN(8) { bss_start = .; *(.bss* .sbss* COMMON) bss_end = .; } > RAM AT > RAM
  stack_top = ORIGIN(RAM) + LENGTH(RAM);
  /DISCARD/ : { *(.eh_frame*) }
}
