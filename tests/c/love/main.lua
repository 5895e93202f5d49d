-- love tests/c/love EXAMPLE LIBRARY PICTURE: plays the example's own callbacks for 15 seconds of
-- game time, checks the horde, and saves the last frame.

local ffi = require("ffi")

function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message)), "\n")
  os.exit(1)
end

local example, library, picture = unpack(love.arg.parseGameArguments(arg))
package.path = example .. "/?.lua;" .. package.path
love.filesystem.getSource = function() return example end
love.mouse.getPosition = function() return 900, 360 end

local Horde, horde = require("horde"), nil
local new = Horde.new
Horde.new = function(...)
  horde = new(...)
  return horde
end
dofile(example .. "/main.lua")

local function check_horde()
  local near = 0
  for i = 0, horde.count - 1 do
    local x, y = horde.xs[i], horde.ys[i]
    assert(x > 0 and x < horde.width and y > 0 and y < horde.height, "a rat left the room")
    for _, pillar in ipairs(horde.pillars) do
      local gap = math.sqrt((x - pillar.x) ^ 2 + (y - pillar.y) ^ 2) - horde.pillar_radius
      assert(gap > 0.9 * horde.rat_radius, "a rat is in a pillar")
    end
    if (x - horde.x) ^ 2 + (y - horde.y) ^ 2 < 300 ^ 2 then near = near + 1 end
  end
  assert(math.abs(horde.x - 900) < 20, "the player did not follow the pointer")
  -- A third of them start that near.
  assert(near > 0.6 * horde.count, "the horde did not follow the player")
  assert(horde.bites > 0 and horde.capacity > 1, "the array of events never grew")
end

local function check_errors()
  local ok, message = pcall(horde.graze.world_remove_body, horde.world, ffi.new("graze_body_id"))
  assert(not ok and message:find("body"), "a stale id raised no error")
  ok, message = pcall(horde.graze.world_step, nil, 1)
  assert(not ok and message:find("world is a null pointer"), "a null pointer raised no error")
end

local function check_picture()
  local canvas = love.graphics.newCanvas(horde.width, horde.height)
  canvas:renderTo(function()
    love.graphics.clear(love.graphics.getBackgroundColor())
    love.draw()
  end)
  local image = canvas:newImageData()
  local file = assert(io.open(picture, "wb"))
  file:write(image:encode("png"):getString())
  file:close()
  local red, _, blue = image:getPixel(horde.xs[0], horde.ys[0])
  assert(red > 0.8 and blue < 0.4, "a rat was not drawn")
end

function love.run()
  love.load({ library, "2000" })
  for _ = 1, 900 do love.update(1 / 60) end
  check_picture()
  check_horde()
  check_errors()
  print(("%d rats bit %d times"):format(horde.count, horde.bites))
  return function() return 0 end
end
