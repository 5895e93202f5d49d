foreach(asset chart.css page.css page.js)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS assets/${asset})
  file(READ assets/${asset} ${asset})
endforeach()
configure_file(assets.cpp.in assets.cpp @ONLY)

target_sources(graze_bench PRIVATE
  ${CMAKE_CURRENT_BINARY_DIR}/assets.cpp
  analysis/call_findings.cpp analysis/figures.cpp analysis/study.cpp analysis/tables.cpp analysis/verdict.cpp
  charts/bar_chart.cpp charts/canvas.cpp charts/comparison_charts.cpp charts/growth_charts.cpp
  charts/line_chart.cpp charts/scale.cpp charts/look.cpp
  output/call_report.cpp output/files.cpp output/html_page.cpp output/markdown_summary.cpp output/terminal.cpp)
