function love.conf(settings)
  settings.modules.audio, settings.modules.physics = false, false
end
