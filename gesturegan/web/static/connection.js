/** Calls to the server about one photo. */
export class Connection {
  /** @type {{file: File, token: string, reopening?: Promise<void>} | null} */
  photo = null;

  /**
   * @param {Calls} calls
   * @param {Upload} upload
   * @param {Config} config
   */
  constructor(calls, upload, config) {
    this.calls = calls;
    this.uploadFile = upload;
    this.config = config;
  }

  /**
   * Send a file under a random name, so that its own never leaves the browser.
   * @param {File} file
   * @returns {Promise<string>} its path on the server
   */
  async upload(file) {
    const isJson = /\.json$/i.test(file.name);
    const limit = isJson ? this.config.maxJsonBytes : this.config.maxPhotoBytes;
    if (file.size > limit) throw new Error(`The file is larger than ${limit / 2 ** 20} MB.`);
    const name = crypto.getRandomValues(new Uint32Array(4)).join("") + (isJson ? ".json" : ".photo");
    return (await this.uploadFile(new File([file], name))).path;
  }

  /** @param {File} file */
  async open(file) {
    return this.send("open", { path: await this.upload(file) });
  }

  /**
   * If the server has dropped the photo, it is sent again and the call repeated.
   * @param {string} name
   * @param {object} message
   */
  async call(name, message) {
    const photo = this.photo;
    if (!photo) throw new Error("Open a photo first.");
    for (let tries = 0; tries < 3; tries++) {
      const token = photo.token;
      const reply = await this.send(name, { ...message, token });
      if (!reply.gone) return reply;
      if (token !== photo.token) continue;
      photo.reopening ??= this.open(photo.file)
        .then((opened) => {
          photo.token = opened.token;
        })
        .finally(() => delete photo.reopening);
      await photo.reopening;
    }
    throw new Error("The server is busy. Try again in a moment.");
  }

  /**
   * @param {string} name
   * @param {object} message
   */
  async send(name, message) {
    const reply = await this.calls[name](message);
    if (!reply) throw new Error("The server did not answer. Your pose is kept; try again.");
    if (reply.error) throw new Error(reply.error);
    return reply;
  }
}
