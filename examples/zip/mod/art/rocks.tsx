<tileset name="rocks" tilewidth="16" tileheight="16"/>
