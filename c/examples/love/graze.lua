-- graze through LuaJIT's FFI. Copy this file and graze.h into your game.
--
--   local graze = require("graze")(text_of_graze_h, path_of_the_library)
--
-- The table has the header's functions and constants without their prefix, such as graze.world_step
-- and graze.CIRCLE. A function that returns a status raises an error if it fails. It returns false
-- if an array was too small, and otherwise true.

local ffi = require("ffi")

return function(header, library_path)
  -- ffi.cdef has no preprocessor, and the header's declarations need none.
  ffi.cdef((header:gsub("#ifdef __cplusplus.-#endif", ""):gsub("\n#[^\n]*", "")))
  local library = ffi.load(library_path)

  local function succeeded(status)
    if status == library.GRAZE_OK then return true end
    if status == library.GRAZE_TOO_SMALL then return false end
    error(ffi.string(library.graze_last_error()), 2)
  end

  local function look_up(graze, name)
    local value = library[(name:find("^%u") and "GRAZE_" or "graze_") .. name]
    if header:find("\ngraze_status graze_" .. name .. "(", 1, true) then
      graze[name] = function(...) return succeeded(value(...)) end
    else
      graze[name] = value
    end
    return graze[name]
  end

  return setmetatable({}, { __index = look_up })
end
