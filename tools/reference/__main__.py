from tools.reference import write_reference

write_reference()
