package mcpserver

func exportTools() []tool { return nil }
