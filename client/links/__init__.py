"""The client's ways out: sockets, and the processes of servers and bots."""
