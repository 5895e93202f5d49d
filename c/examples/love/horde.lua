-- A horde of rats that chases the player round some pillars. Nothing here draws.

local ffi = require("ffi")

local Horde = { width = 1280, height = 720, player_radius = 14, pillar_radius = 40 }
Horde.__index = Horde

local rat_speed, player_speed = 90, 420

function Horde.new(graze, count)
  local self = setmetatable({ graze = graze, count = count, pillars = {}, bites = 0 }, Horde)
  local world = ffi.new("graze_world*[1]")
  graze.world_create(nil, world)
  self.world = ffi.gc(world[0], graze.world_destroy)

  -- However many rats there are, they cover a sixth of the room.
  self.rat_radius = math.min(8, math.sqrt(self.width * self.height / (6 * math.pi * count)))
  self.rats = ffi.new("graze_body_id[?]", count)
  self.xs, self.ys = ffi.new("float[?]", count), ffi.new("float[?]", count)
  self.vxs, self.vys = ffi.new("float[?]", count), ffi.new("float[?]", count)
  self.events = ffi.new("graze_event_counts")
  self:make_room_for_events(1)

  self:add_room()
  self:add_player()
  self:add_rats()
  return self
end

function Horde:add_shape(shape)
  local id = ffi.new("graze_shape_id")
  self.graze.world_add_shape(self.world, ffi.new("graze_shape", shape), id)
  return id
end

-- A pair raises events if either body does, and only the player's are wanted.
function Horde:add_body(shape, x, y, fields)
  local body, id = self.graze.default_body(), ffi.new("graze_body_id")
  body.position, body.restitution, body.raises_events = { x, y }, 0, false
  for name, value in pairs(fields) do body[name] = value end
  self.graze.world_add_body(self.world, shape, body, id)
  return id
end

function Horde:add_room()
  local w, h = self.width, self.height
  -- A pointer would not keep the corners from the collector, but the table does.
  self.corners = ffi.new("graze_vec2[5]", { { 0, 0 }, { w, 0 }, { w, h }, { 0, h }, { 0, 0 } })
  local walls = { kind = self.graze.CHAIN, vertices = self.corners, vertex_count = 5 }
  self:add_body(self:add_shape(walls), 0, 0, { is_static = true })

  local pillar = self:add_shape({ kind = self.graze.CIRCLE, radius = self.pillar_radius })
  for column = 1, 4 do
    for row = 1, 2 do
      local x, y = column * w / 5, row * h / 3
      self:add_body(pillar, x, y, { is_static = true })
      table.insert(self.pillars, { x = x, y = y })
    end
  end
end

function Horde:add_player()
  self.x, self.y = self.width / 2, self.height / 2
  local disc = self:add_shape({ kind = self.graze.CIRCLE, radius = self.player_radius })
  self.player = self:add_body(disc, self.x, self.y, { mass = 200, raises_events = true })
end

function Horde:add_rats()
  local disc = self:add_shape({ kind = self.graze.CIRCLE, radius = self.rat_radius })
  local nearest = ffi.new("graze_nearest")
  for i = 0, self.count - 1 do
    local x, y
    repeat
      x, y = math.random() * self.width, math.random() * self.height
      self.graze.world_nearest(self.world, { x, y }, self.rat_radius, nil, nearest)
    until nearest.distance == math.huge
    self.rats[i], self.xs[i], self.ys[i] = self:add_body(disc, x, y, {}), x, y
  end
end

function Horde:make_room_for_events(capacity)
  self.capacity = capacity
  self.began = ffi.new("graze_body_pair[?]", capacity)
  self.ended = ffi.new("graze_body_pair[?]", capacity)
end

function Horde:count_bites()
  local events = self.events
  while not self.graze.world_events(self.world, self.began, self.capacity, self.ended,
    self.capacity, events) do
    self:make_room_for_events(2 * math.max(tonumber(events.began), tonumber(events.ended)))
  end
  -- The rats were added last, so they have the highest indices.
  for i = 0, tonumber(events.began) - 1 do
    if self.began[i].b.index >= self.rats[0].index then self.bites = self.bites + 1 end
  end
end

-- The velocity that covers dx, dy at no more than `speed`, and does not overshoot.
local function toward(dx, dy, speed, dt)
  local scale = math.min(speed / math.sqrt(dx * dx + dy * dy), 1 / dt)
  return dx * scale, dy * scale
end

function Horde:update(dt, goal_x, goal_y)
  local graze, world = self.graze, self.world
  for i = 0, self.count - 1 do
    self.vxs[i], self.vys[i] = toward(self.x - self.xs[i], self.y - self.ys[i], rat_speed, dt)
  end
  graze.world_set_velocities(world, self.rats, self.vxs, self.vys, self.count)
  local vx, vy = toward(goal_x - self.x, goal_y - self.y, player_speed, dt)
  graze.world_set_velocity(world, self.player, { vx, vy })

  graze.world_step(world, dt)

  graze.world_get_positions(world, self.rats, self.count, self.xs, self.ys)
  local player = ffi.new("graze_body")
  graze.world_get_body(world, self.player, player)
  self.x, self.y = player.position.x, player.position.y
  self:count_bites()
end

return Horde
