export var PHONE = "screen and (max-width: 899px), screen and (max-height: 499px)";
export var isPhone = () => matchMedia(PHONE).matches;
export var isOnDisk = location.protocol === "file:";
