# Two proxies that stand in front of the shop. Both are the lab's SSH server, each with a folder of its own.
edge:
  hosts:
    edge1:
      listen_port: 8081
    edge2:
      listen_port: 8082
