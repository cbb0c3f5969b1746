# Settings that every target shares, and the function that makes one folder into one library.

add_library(stridelab_settings INTERFACE)
target_include_directories(stridelab_settings INTERFACE "${PROJECT_SOURCE_DIR}")
if(STRIDELAB_HEADERS)
  target_include_directories(stridelab_settings SYSTEM INTERFACE "${STRIDELAB_HEADERS}")
endif()
# Contraction into fused multiply-adds would make results depend on the compiler and the host.
target_compile_options(stridelab_settings INTERFACE
  -Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off)
target_compile_definitions(stridelab_settings INTERFACE FMT_USE_LOCALE=0)
if(EMSCRIPTEN)
  target_compile_options(stridelab_settings INTERFACE -fwasm-exceptions)
  target_link_options(stridelab_settings INTERFACE -fwasm-exceptions -Wno-version-check)
endif()

# stridelab_layer(NAME [USES layer...]) builds stridelab_NAME from the folder NAME.
# A layer may include only itself and what it uses. NAME/layer.cmake can add settings.
function(stridelab_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" USES)
  set(folder "${CMAKE_CURRENT_SOURCE_DIR}/${name}")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  list(TRANSFORM layer_USES PREPEND stridelab_)
  if(sources)
    add_library(stridelab_${name} STATIC ${sources})
    target_link_libraries(stridelab_${name} PUBLIC stridelab_settings ${layer_USES})
    include("${folder}/layer.cmake" OPTIONAL)
  else()
    add_library(stridelab_${name} INTERFACE)
    target_link_libraries(stridelab_${name} INTERFACE stridelab_settings ${layer_USES})
  endif()
endfunction()
