package mcpserver

func progressTools() []tool { return nil }
