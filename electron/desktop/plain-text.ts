/** Linux notification servers read a body as markup. */
export function notificationBody(text: string, platform = process.platform): string {
  return platform === 'linux' ? text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;') : text;
}

/** Menus read `&` as marking an access key. */
export function menuLabel(text: string): string {
  return text.replaceAll('&', '&&');
}
