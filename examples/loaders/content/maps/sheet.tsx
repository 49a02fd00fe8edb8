<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="sheet" tilewidth="16" tileheight="16" spacing="2" margin="1" tilecount="2" columns="2">
 <image source="../art/sheet.png" width="36" height="18"/>
</tileset>
