export var PHONE = "screen and (max-width: 899px), screen and (max-height: 499px)";
export var isPhone = () => matchMedia(PHONE).matches;
export var isOnDisk = location.protocol === "file:";
// From disk, or in a frame sandboxed without allow-same-origin, a page can neither fetch its own
// files nor start a worker. In the frame, even a look at storage or the service worker throws.
export var hasNoOrigin = isOnDisk || self.origin === "null";
