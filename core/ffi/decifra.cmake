# Builds the C library for the Rust target DECIFRA_TARGET, as the CMake target `decifra`.
# Beside cargo, it needs only the project's own compiler and objcopy.

include_guard(GLOBAL)
if(NOT DECIFRA_TARGET)
  message(FATAL_ERROR "Set DECIFRA_TARGET to your processor's Rust target, such as "
    "thumbv6m-none-eabi, before including decifra.cmake. docs/firmware.md has a table.")
endif()

# Under the policies of CMake 3.20, making a cache entry would remove the project's own variable.
if(NOT DEFINED DECIFRA_CARGO)
  set(DECIFRA_CARGO cargo CACHE STRING "The cargo that builds decifra")
endif()
if(NOT DEFINED DECIFRA_TARGET_DIR)
  set(DECIFRA_TARGET_DIR ${CMAKE_CURRENT_BINARY_DIR}/cargo CACHE PATH "Where it builds")
endif()
# Cargo runs in the clone, where a relative path would mean another folder.
cmake_path(ABSOLUTE_PATH DECIFRA_TARGET_DIR BASE_DIRECTORY ${CMAKE_BINARY_DIR})

# Sets `cargo` to the command that runs it. An IDE may build with another PATH than it has now, or
# than the user's shell has, so the command has full paths.
function(decifra_find_cargo)
  set(arguments ${DECIFRA_CARGO})
  list(POP_FRONT arguments name)
  find_program(decifra_found_cargo NAMES ${name} NO_CMAKE_FIND_ROOT_PATH
    PATHS $ENV{CARGO_HOME}/bin $ENV{HOME}/.cargo/bin $ENV{USERPROFILE}/.cargo/bin)
  set(program ${decifra_found_cargo})
  # It is looked up afresh each time, in case DECIFRA_CARGO has changed.
  unset(decifra_found_cargo CACHE)
  if(NOT program)
    message(FATAL_ERROR "decifra is built by cargo, and ${name} was not found. Install Rust from "
      "https://rustup.rs, or set DECIFRA_CARGO to the full path of a cargo.")
  endif()

  set(cargo ${program} ${arguments})
  cmake_path(GET program PARENT_PATH folder)
  cmake_path(GET program EXTENSION extension)
  if(EXISTS ${folder}/rustc${extension})
    list(PREPEND cargo ${CMAKE_COMMAND} -E env CARGO_BUILD_RUSTC=${folder}/rustc${extension})
  endif()
  set(cargo ${cargo} PARENT_SCOPE)
endfunction()

function(decifra_add_library)
  decifra_find_cargo()
  set(archive ${DECIFRA_TARGET_DIR}/${DECIFRA_TARGET}/firmware/libdecifra_ffi.a)
  set(object ${CMAKE_CURRENT_BINARY_DIR}/decifra.o)

  # The compiler drives the linker, since only it knows which one to run and for which processor.
  # Flags that are meant for the final link, such as a linker script, are left out.
  set(language C)
  if(NOT CMAKE_C_COMPILER_LOADED)
    set(language CXX)
  endif()
  string(REGEX REPLACE " (-T|-Wl,|-Xlinker|--?specs) *[^ ]+" "" flags " ${CMAKE_${language}_FLAGS}")
  separate_arguments(flags NATIVE_COMMAND "${CMAKE_${language}_COMPILER_ARG1} ${flags}")
  if(CMAKE_${language}_COMPILER_ID MATCHES Clang)
    # LLVM's linker learns the processor from an object, and does not look into an archive for one.
    file(CONFIGURE OUTPUT decifra_empty.c CONTENT "")
    list(APPEND flags -w -fno-lto ${CMAKE_CURRENT_BINARY_DIR}/decifra_empty.c)
    if(CMAKE_${language}_COMPILER_TARGET)
      list(APPEND flags --target=${CMAKE_${language}_COMPILER_TARGET})
    endif()
  endif()
  # A RISC-V compiler assumes 64 bits, and a project may say otherwise only on its own targets.
  if(DECIFRA_TARGET MATCHES ^riscv32)
    list(PREPEND flags -march=rv32i -mabi=ilp32)
  endif()

  # Old LLVM plugins abort on Rust's bitcode. And if one object has a note about its stack, the GNU
  # linker warns of all that have none, which on a chip is the rest of the program.
  set(unwanted -R .llvmbc -R .llvmcmd)
  if(DECIFRA_TARGET MATCHES -none)
    list(APPEND unwanted -R .note.GNU-stack)
  endif()

  # Cargo always runs, but it touches the archive only if something has changed.
  add_custom_target(decifra_archive
    COMMAND ${cargo} rustc --locked --profile firmware --package decifra-ffi --crate-type staticlib
      --target ${DECIFRA_TARGET} --target-dir ${DECIFRA_TARGET_DIR}
    BYPRODUCTS ${archive}
    WORKING_DIRECTORY ${CMAKE_CURRENT_FUNCTION_LIST_DIR}
    VERBATIM)

  # Rust's archive also has a panic handler, and its own memcpy, sqrtf, division and so on. What the
  # decoders need of it goes into one object, in which every name but decifra's is made private.
  add_custom_command(OUTPUT ${object}
    COMMAND ${CMAKE_${language}_COMPILER} ${flags} -nostdlib -r -Wl,-u,decifra_decode ${archive}
      -o ${object}.whole
    COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=decifra_* ${unwanted}
      ${object}.whole ${object}
    DEPENDS ${archive}
    VERBATIM)
  add_custom_target(decifra_build DEPENDS ${object})
  add_dependencies(decifra_build decifra_archive)

  add_library(decifra INTERFACE)
  add_dependencies(decifra decifra_build)
  target_include_directories(decifra INTERFACE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/include)
  target_link_libraries(decifra INTERFACE ${object} -Wl,--gc-sections)
endfunction()

decifra_add_library()
