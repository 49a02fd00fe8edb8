larder_add_module(pool)
