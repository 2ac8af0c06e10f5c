from .process import start

start()
