# Dear ImGui, from the sources that STRIDELAB_IMGUI names.
add_library(imgui STATIC
  "${STRIDELAB_IMGUI}/imgui.cpp"
  "${STRIDELAB_IMGUI}/imgui_draw.cpp"
  "${STRIDELAB_IMGUI}/imgui_tables.cpp"
  "${STRIDELAB_IMGUI}/imgui_widgets.cpp"
  "${STRIDELAB_IMGUI}/backends/imgui_impl_opengl3.cpp")
target_include_directories(imgui SYSTEM PUBLIC "${STRIDELAB_IMGUI}" "${STRIDELAB_IMGUI}/backends")
target_compile_options(imgui PRIVATE -w)
target_compile_definitions(imgui PUBLIC
  IMGUI_DEFINE_MATH_OPERATORS=
  IMGUI_DISABLE_DEBUG_TOOLS
  IMGUI_DISABLE_DEMO_WINDOWS
  IMGUI_DISABLE_FILE_FUNCTIONS
  IMGUI_DISABLE_OBSOLETE_FUNCTIONS
  IMGUI_DISABLE_OBSOLETE_KEYIO=
  # A grid of many cells has more than 65,536 vertices.
  ImDrawIdx=unsigned)

target_link_libraries(stridelab_panels PUBLIC imgui)
