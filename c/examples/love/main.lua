-- love c/examples/love LIBRARY [RATS]: the player follows the pointer, and the horde the player.

local Horde = require("horde")

local frame_time = 1 / 60
local horde, sprites
local unplayed, update_seconds = 0, 0

local function read_file(path)
  local file = assert(io.open(path, "rb"))
  local text = file:read("*a")
  file:close()
  return text
end

local function disc_image()
  local canvas = love.graphics.newCanvas(32, 32)
  canvas:renderTo(function() love.graphics.circle("fill", 16, 16, 15) end)
  return canvas
end

function love.load(arguments)
  local library, count = arguments[1], tonumber(arguments[2] or 5000)
  assert(library and count and count >= 1 and count <= 1e6 and count % 1 == 0,
    "usage: love c/examples/love LIBRARY [RATS], with 1 to 1000000 rats")
  -- A game would hold its own copy of the header, for love.filesystem.read.
  local header = read_file(love.filesystem.getSource() .. "/../../include/graze.h")
  horde = Horde.new(require("graze")(header, library), count)
  sprites = love.graphics.newSpriteBatch(disc_image(), count, "stream")
  love.graphics.setBackgroundColor(0.08, 0.1, 0.15)
end

function love.update(dt)
  -- A machine that cannot keep up plays slowly.
  unplayed = math.min(unplayed + dt, 3 * frame_time)
  while unplayed >= frame_time do
    local start = love.timer.getTime()
    horde:update(frame_time, love.mouse.getPosition())
    update_seconds = 0.9 * update_seconds + 0.1 * (love.timer.getTime() - start)
    unplayed = unplayed - frame_time
  end
end

function love.draw()
  love.graphics.setColor(0.35, 0.4, 0.5)
  for _, pillar in ipairs(horde.pillars) do
    love.graphics.circle("fill", pillar.x, pillar.y, horde.pillar_radius)
  end

  local scale = horde.rat_radius / 15
  sprites:clear()
  for i = 0, horde.count - 1 do sprites:add(horde.xs[i], horde.ys[i], 0, scale, scale, 16, 16) end
  love.graphics.setColor(0.9, 0.55, 0.3)
  love.graphics.draw(sprites)

  love.graphics.setColor(0.4, 0.85, 1)
  love.graphics.circle("fill", horde.x, horde.y, horde.player_radius)
  love.graphics.setColor(1, 1, 1)
  love.graphics.print(("%d rats, %d bites, %.2f ms a step. Lead them with the pointer; Esc quits.")
    :format(horde.count, horde.bites, 1000 * update_seconds), 12, 10)
end

function love.keypressed(key)
  if key == "escape" then love.event.quit() end
end
