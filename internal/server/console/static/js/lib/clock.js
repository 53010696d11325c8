// The server's time. It is the server that ends a period, and a device's clock may be hours off.

let offset = 0;

export function serverNow() {
  return Date.now() + offset;
}

/**
 * Learns from the Date header of a reply that has just arrived. The header is in whole seconds and was written at
 * some moment since the request left, so it only bounds the offset. Each reply moves the offset into its bounds.
 * @param {string | null} header
 * @param {number} sentAt by the device's clock
 */
export function noteServerTime(header, sentAt) {
  const stamped = Date.parse(header ?? "");
  if (Number.isNaN(stamped)) return;
  const least = stamped - Date.now();
  const most = stamped + 1000 - sentAt;
  offset = Math.min(Math.max(offset, least), most);
}
