"""Reading and writing: everything that comes from a file or goes to one."""
