function love.conf(settings)
  settings.window.title = "A horde on graze"
  settings.window.width, settings.window.height = 1280, 720
  settings.modules.audio, settings.modules.physics = false, false
end
