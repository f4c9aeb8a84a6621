# Builds the C library for the Rust target DECIFRA_TARGET, as the CMake target `decifra`.
# It needs the GNU linker and objcopy, which come with arm-none-eabi-gcc.

set(DECIFRA_CARGO cargo CACHE STRING "The cargo that builds decifra")
set(DECIFRA_TARGET_DIR ${CMAKE_CURRENT_BINARY_DIR}/cargo CACHE PATH "Where it builds")
set(decifra_archive ${DECIFRA_TARGET_DIR}/${DECIFRA_TARGET}/firmware/libdecifra_ffi.a)
set(decifra_object ${CMAKE_CURRENT_BINARY_DIR}/decifra.o)

# Rust's archive also has a panic handler, and its own memcpy, sqrtf, division and so on. What the
# decoders need of it goes into one object, in which every name but decifra's is made private.
add_custom_target(decifra_build
  COMMAND ${DECIFRA_CARGO} build --profile firmware --package decifra-ffi
    --target ${DECIFRA_TARGET} --target-dir ${DECIFRA_TARGET_DIR}
  COMMAND ${CMAKE_LINKER} --relocatable --undefined decifra_decode ${decifra_archive} -o ${decifra_object}
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=decifra_* ${decifra_object}
  BYPRODUCTS ${decifra_object}
  WORKING_DIRECTORY ${CMAKE_CURRENT_LIST_DIR}
  VERBATIM)

add_library(decifra INTERFACE)
add_dependencies(decifra decifra_build)
target_include_directories(decifra INTERFACE ${CMAKE_CURRENT_LIST_DIR}/include)
target_link_libraries(decifra INTERFACE ${decifra_object} -Wl,--gc-sections)
