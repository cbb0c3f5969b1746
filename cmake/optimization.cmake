# In a release build the kernels are built for speed. The rest is built for size on the web, where
# every visitor downloads it.

if(EMSCRIPTEN)
  set(CMAKE_CXX_FLAGS_RELEASE "-Os -DNDEBUG")
  set(CMAKE_EXE_LINKER_FLAGS_RELEASE "")
else()
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG")
endif()

function(optimize_for_speed target)
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "INTERFACE_LIBRARY")
    return()
  endif()
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O2>)
  if(EMSCRIPTEN AND STRIDELAB_WASM_SIMD)
    target_compile_options(${target} PRIVATE -msimd128)
  endif()
endfunction()
